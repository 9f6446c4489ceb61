import { packagePath } from '../../base/installation.ts';
import type { Launch } from '../../run/types.ts';
import type { Program } from '../types.ts';

/** One of the files that run inside a counted program. */
export function runtimeFile(name: string): { path: string } {
  return { path: packagePath('src/language/counting/runtime', name) };
}

export function withLaunch(program: Program, changes: (launch: Launch) => Partial<Launch>): Program {
  return {
    ...program,
    launch(limits) {
      const launch = program.launch(limits);
      return { ...launch, ...changes(launch) };
    },
  };
}
