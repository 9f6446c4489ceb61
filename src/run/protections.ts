import type { Mechanisms } from './types.ts';

export const PROTECTION_NAMES = ['reads', 'writes', 'disk', 'network', 'signals', 'processes'] as const;
export type ProtectionName = (typeof PROTECTION_NAMES)[number];

export interface Protection {
  name: ProtectionName;
  active: boolean;
  /** What it stops. */
  stops: string;
  /** What the system must offer for it. */
  needs: string;
}

export function protectionsOf(system: Mechanisms): Protection[] {
  const landlock = system.landlockAbi > 0;
  return [
    { name: 'reads', active: landlock, stops: "reading answers and the user's files", needs: 'Landlock' },
    {
      name: 'writes',
      active: (system.readOnlyTree && landlock) || (system.landlockAbi >= 3 && system.seccomp),
      stops: 'writing outside the scratch folder',
      needs: 'Landlock, with namespaces or Linux 6.2',
    },
    { name: 'disk', active: system.namespaces, stops: 'filling the disk with hidden files', needs: 'namespaces' },
    { name: 'network', active: system.seccomp, stops: 'opening connections', needs: 'seccomp' },
    {
      name: 'signals',
      active: system.seccomp && (system.namespaces || landlock),
      stops: 'signalling or tracing other processes',
      needs: 'seccomp, with namespaces or Landlock',
    },
    {
      name: 'processes',
      active: system.seesProcesses === true && process.platform === 'linux',
      stops: 'outliving a run or spreading over processes',
      needs: 'the native supervisor on Linux, with /proc',
    },
  ];
}
