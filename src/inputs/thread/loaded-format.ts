import { messageOf, UsageError } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import { createRng, type Format, isFormat, type RandomStyle } from '../../format/index.ts';
import { parseInput } from '../../format/notation/index.ts';
import { collectGenerators, collectNarrowed, type NamedGenerator } from '../../format/plan.ts';
import { type LoadedModules, ModuleFault } from '../../problem/modules/loaded.ts';
import type { InputRecipe } from '../types.ts';
import { makeInStep } from './in-step.ts';

/** A problem's format and its generators, inside the module thread. */
export class LoadedFormat {
  readonly modules: LoadedModules;
  readonly #description: string | undefined;
  /** A subtask's. */
  readonly #limits: string | undefined;

  /** Without a description in one line, the format is the problem's format.ts. */
  constructor(modules: LoadedModules, description?: string, limits?: string) {
    this.modules = modules;
    this.#description = description;
    this.#limits = limits;
  }

  /** All its inputs come from one line, with no generator of a setter's. */
  get isOneLine(): boolean {
    return this.#description !== undefined && !this.modules.names.random && !this.modules.names.worst;
  }

  readonly format = once((): Format => {
    const format =
      this.#description === undefined ? this.modules.load('format')?.default : parseInput(this.#description);
    if (!isFormat(format)) throw new ModuleFault(`${this.modules.names.format} must export a format as its default`);
    try {
      return this.#limits === undefined ? format : format.narrow(this.#limits);
    } catch (error) {
      // A format.ts has its own copy of the error's class.
      throw new UsageError('bad-config', messageOf(error));
    }
  });

  readonly generators = once((): NamedGenerator[] => {
    const collect = this.#limits === undefined ? collectGenerators : collectNarrowed;
    return collect(this.format(), this.modules.load('random'), this.modules.load('worst'));
  });

  /** Works with the format, whose rules are the problem's code too. */
  withFormat<T>(action: (format: Format) => T): T {
    const format = this.format();
    return this.modules.guard(`the format ${this.#description ?? this.modules.names.format}`, () => action(format));
  }

  /** A typed input, checked against the format. */
  make({ generator: name, seed, size = 1, params, inStep, isRetry }: InputRecipe): unknown {
    const { generator, style } = this.generators().find((candidate) => candidate.name === name) ?? {};
    if (!generator) throw new ModuleFault(`there is no generator named ${name}`);
    const value = this.modules.guard(`the generator ${name}`, () => {
      if (!style || !(inStep || isRetry)) return generator.make(createRng(seed), size, params);
      const [rng, chosen] = [createRng(seed), isRetry ? relaxed(style) : style];
      return inStep ? makeInStep(this.format(), rng, size, chosen) : this.format().random(rng, size, chosen);
    });
    const flaw = this.withFormat((format) => format.check(value));
    if (flaw)
      throw new ModuleFault(`the generator ${name} made an invalid input (size ${size}, seed ${seed}): ${flaw}`);
    return value;
  }

  /** Undefined if the text does not fit the format. */
  parse(text: string): unknown {
    return this.withFormat((format) => {
      try {
        return format.parse(text);
      } catch {
        return undefined;
      }
    });
  }

  print(value: unknown): string {
    return this.withFormat((format) => format.print(value));
  }

  /** Undefined unless the reference is a function. */
  answer(input: string, isWanted: boolean): string | undefined {
    return isWanted && this.modules.names.reference ? this.modules.solve(input) : undefined;
  }
}

/** Single values at one end of their range coincide, which rules often forbid, and no other seed would change that. */
function relaxed({ values, shape, ...style }: RandomStyle): RandomStyle {
  return {
    ...style,
    values: style.lengths === 'max' ? values : undefined,
    shape: shape && { ...shape, singles: undefined },
  };
}
