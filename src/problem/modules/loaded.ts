import { createRequire } from 'node:module';
import { messageOf } from '../../base/errors.ts';
import { callChecker } from '../../check/function-checker.ts';
import type { CheckerInput, Outcome } from '../../check/outcome.ts';
import type { ModulePaths } from '../types.ts';

type Role = keyof ModulePaths;
type Module = Record<string, unknown>;

/** A fault of the problem's own code, already put in words. */
export class ModuleFault extends Error {}

/** A problem's modules inside their thread. Every call into them names what is being done. */
export class LoadedModules {
  /** The modules' paths as the user would write them. */
  readonly names: ModulePaths;
  readonly #loaders: Record<Role, () => Module>;
  readonly #loaded: Partial<Record<Role, Module>> = {};
  readonly #announce: (activity: string) => void;

  /** `bundlePath` is undefined if the problem has no modules. */
  constructor(bundlePath: string | undefined, names: ModulePaths, announce: (activity: string) => void) {
    this.names = names;
    this.#loaders = bundlePath && createRequire(bundlePath)(bundlePath);
    this.#announce = announce;
  }

  /** Runs the problem's code. If it throws or hangs, `activity` gets the blame. */
  guard<T>(activity: string, action: () => T): T {
    this.#announce(activity);
    try {
      return action();
    } catch (error) {
      throw error instanceof ModuleFault ? error : new ModuleFault(`${activity} failed: ${messageOf(error)}`);
    }
  }

  load(role: Role): Module | undefined {
    if (this.names[role]) this.#loaded[role] ??= this.guard(`loading ${this.names[role]}`, this.#loaders[role]);
    return this.#loaded[role];
  }

  solve(input: string, role: 'reference' | 'brute' = 'reference'): string {
    const solve = this.load(role)?.solve as (input: string) => unknown;
    const activity = `the ${role === 'brute' ? 'brute force' : role} ${this.names[role]}`;
    const output = this.guard(activity, () => solve(input));
    if (!['string', 'number', 'bigint'].includes(typeof output))
      throw new ModuleFault(`${activity} returned ${String(output)}, not text`);
    const text = String(output);
    return text === '' || text.endsWith('\n') ? text : `${text}\n`;
  }

  check(files: CheckerInput): Outcome {
    const module = this.load('checker') ?? {};
    return this.guard(`the checker ${this.names.checker}`, () => callChecker(module, files));
  }
}
