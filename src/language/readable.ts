import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, statOf } from '../base/files.ts';
import { once } from '../base/memo.ts';

const SYSTEM = [
  ...['', '/usr', '/usr/local'].flatMap((prefix) =>
    ['bin', 'lib', 'lib32', 'lib64'].map((name) => `${prefix}/${name}`),
  ),
  ...['/usr', '/usr/local'].flatMap((prefix) => ['libexec', 'include', 'share'].map((name) => `${prefix}/${name}`)),
  ...['zero', 'random', 'urandom'].map((name) => `/dev/${name}`),
  '/proc',
  '/sys/devices/system/cpu',
  '/sys/kernel/mm/transparent_hugepage',
  '/nix/store',
  '/home/linuxbrew/.linuxbrew/Cellar',
];
const SYSTEM_SETTINGS = /^(ld\.so\.|localtime$|timezone$|java|python3|pypy3|perl$|mono$|crypto-policies$)/;

const systemPaths = once(() => {
  const settings = readdirSync('/etc').filter((name) => SYSTEM_SETTINGS.test(name));
  return realPaths([...SYSTEM, ...settings.map((name) => `/etc/${name}`)]);
});

/**
 * The system's and the toolchain's paths, less every secret. Access is granted by whole folders, so one that
 * holds a secret (the judge itself, after `npm install -g`) is replaced by its other entries.
 */
export function readablePaths(toolRoots: readonly string[], secrets: readonly string[]): string[] {
  const roots = [...new Set([...systemPaths(), ...realPaths(toolRoots)])];
  return roots.flatMap((root) => without(root, secrets));
}

/** Whether every program may read this anyway. */
export function isSystemPath(path: string): boolean {
  return systemPaths().some((root) => isInside(root, path));
}

function without(root: string, secrets: readonly string[]): string[] {
  if (!secrets.some((secret) => secret.startsWith(`${root}/`))) return [root];
  return readdirSync(root, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink() && !secrets.includes(join(root, entry.name)))
    .flatMap((entry) => without(join(root, entry.name), secrets));
}

export function realPaths(paths: readonly string[]): string[] {
  return paths.filter(statOf).map((path) => realpathSync.native(path));
}
