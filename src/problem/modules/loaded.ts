import { createRequire } from 'node:module';
import { messageOf } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import { type CheckerInput, type Outcome, outcomeOfFunction } from '../../check/outcome.ts';
import { createRng, type Format, isFormat } from '../../format/index.ts';
import { collectGenerators, type NamedGenerator } from '../../format/plan.ts';
import type { ModulePaths } from '../types.ts';

type Role = keyof ModulePaths;

/** Which input to make. The same recipe gives the same bytes on any machine. */
export interface InputRecipe {
  generator: string;
  seed: string;
  size: number;
  params?: Record<string, number>;
}

/** A fault of the problem's own code, already put in words. */
export class ModuleFault extends Error {}

/** A problem's modules inside the worker thread. Every call into them names what is being done. */
export class LoadedModules {
  /** The modules' paths as the user would write them. */
  readonly names: ModulePaths;
  readonly #loaders: Record<Role, () => Record<string, unknown>>;
  readonly #announce: (activity: string) => void;

  constructor(bundlePath: string, names: ModulePaths, announce: (activity: string) => void) {
    this.names = names;
    this.#loaders = createRequire(bundlePath)(bundlePath);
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

  readonly format = once((): Format => {
    const format = this.#load('format')?.default;
    if (isFormat(format)) return format;
    throw new ModuleFault(`${this.names.format} must export a format as its default`);
  });

  readonly generators = once((): NamedGenerator[] =>
    collectGenerators(this.format(), this.#load('random'), this.#load('worst')),
  );

  /** Works with the format, whose rules are the problem's code too. */
  withFormat<T>(action: (format: Format) => T): T {
    const format = this.format();
    return this.guard(`the format ${this.names.format}`, () => action(format));
  }

  /** A typed input, checked against the format. */
  make({ generator: name, seed, size, params }: InputRecipe): unknown {
    const { generator } = this.generators().find((candidate) => candidate.name === name) ?? {};
    if (!generator) throw new ModuleFault(`there is no generator named ${name}`);
    const value = this.guard(`the generator ${name}`, () => generator.make(createRng(seed), size, params));
    const flaw = this.withFormat((format) => format.check(value));
    if (flaw)
      throw new ModuleFault(`the generator ${name} made an invalid input (size ${size}, seed ${seed}): ${flaw}`);
    return value;
  }

  print(value: unknown): string {
    return this.withFormat((format) => format.print(value));
  }

  solve(input: string, role: 'reference' | 'brute' = 'reference'): string {
    const solve = this.#load(role)?.solve as (input: string) => unknown;
    const activity = `the ${role === 'brute' ? 'brute force' : role} ${this.names[role]}`;
    const output = this.guard(activity, () => solve(input));
    if (!['string', 'number', 'bigint'].includes(typeof output))
      throw new ModuleFault(`${activity} returned ${String(output)}, not text`);
    const text = String(output);
    return text === '' || text.endsWith('\n') ? text : `${text}\n`;
  }

  check(files: CheckerInput): Outcome {
    const module = this.#load('checker');
    const check = (module?.check ?? module?.default ?? module) as (files: CheckerInput) => unknown;
    const activity = `the checker ${this.names.checker}`;
    if (check?.length > 1) throw new ModuleFault(`${activity} must take one argument: { input, output, answer }`);
    const outcome = outcomeOfFunction(this.guard(activity, () => check(files)));
    if (outcome) return outcome;
    throw new ModuleFault(`${activity} must return true, false, or { ok, message, score } with a score from 0 to 1`);
  }

  readonly #loaded: Partial<Record<Role, Record<string, unknown>>> = {};

  #load(role: Role): Record<string, unknown> | undefined {
    if (this.names[role]) this.#loaded[role] ??= this.guard(`loading ${this.names[role]}`, this.#loaders[role]);
    return this.#loaded[role];
  }
}
