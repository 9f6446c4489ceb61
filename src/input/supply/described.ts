import { type Content, discard } from '../../base/content.ts';
import { JudgeFault, UsageError } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import { asText } from '../../problem/modules/calls.ts';
import type { Modules, Remote } from '../../problem/modules/modules.ts';
import type { Scalar } from '../edit/scalars.ts';
import type { Split } from '../edit/tests.ts';
import type { Picture } from '../grid/picture.ts';
import type { formatCalls, Measure } from './thread/calls.ts';
import type { Made } from './thread/draws.ts';
import type { Variation } from './thread/variants.ts';
import type {
  Basis,
  Candidate,
  Flaw,
  InputRecipe,
  InputStream,
  MadeInput,
  PlannedInput,
  Shrinking,
  Sizes,
  StreamSettings,
  Tier,
} from './types.ts';
import type { Validators } from './validators.ts';

/** Other seeds to try when a validator rejects an input; a large input gets fewer. */
const RESEEDS = { small: 30, large: 2, largeFrom: 1000 };
/** A validator that rejects this many inputs in a row will accept no more. */
const REJECTED_UNTIL_EXHAUSTED = 5000;

/** The inputs that a description allows and the validators accept. */
export class DescribedInputs {
  /** In one line; undefined for a format.ts. */
  readonly text: string | undefined;
  readonly basis: Exclude<Basis, 'generated'>;
  /** False where the largest size is only the largest that was seen or tried. */
  readonly knowsBounds: boolean;
  readonly #calls: Remote<typeof formatCalls>;
  readonly #validators: Validators;

  constructor(
    modules: Modules,
    validators: Validators,
    known: Pick<DescribedInputs, 'text' | 'basis' | 'knowsBounds'>,
    limits?: string,
  ) {
    this.text = known.text;
    this.basis = known.basis;
    this.knowsBounds = known.knowsBounds;
    this.#calls = modules.remote(known.text, limits);
    this.#validators = validators;
  }

  /** Throws `UsageError` if the user's description is faulty, or asks for inputs that are too large. */
  readonly sizes = once(async (): Promise<Sizes> => {
    const excess = this.basis === 'described' ? await this.#calls.excess() : undefined;
    if (excess) throw new UsageError('bad-input-description', excess);
    return this.#calls.sizes();
  });

  /** What a job that goes up to the largest size must say of a learned description, in sentences. */
  doubts(): string[] {
    const cure = 'pass --input or --validator';
    if (this.basis === 'guessed' && !this.knowsBounds)
      return [`the inputs and their largest size are only a guess from the examples (${this.text}): ${cure}`];
    return this.knowsBounds ? [] : [`the largest size is only a guess (${this.text}): pass --input to give it`];
  }

  /** Why no small input can be drawn, if none can. */
  async whyNoInput(): Promise<string | undefined> {
    const { minSize, maxSize } = await this.sizes();
    return this.#calls.faultInDrawing([minSize, Math.min(maxSize, 10 * minSize + 100)]);
  }

  flawIn(input: Content): Promise<Flaw | undefined> {
    return this.#calls.validate(asText(input));
  }

  flawInValues(input: Content): Promise<Flaw | undefined> {
    return this.#calls.validateValues(asText(input));
  }

  /** Undefined if the input does not fit the description. */
  measure(input: Content): Promise<Measure | undefined> {
    return this.#calls.measure(asText(input));
  }

  /** Its tests, each as an input of its own; undefined if it does not fit the description, or has no such parts. */
  split(input: Content): Promise<Split<string> | undefined> {
    return this.#calls.split(asText(input));
  }

  picture(input: Content): Promise<Picture | undefined> {
    return this.#calls.picture(asText(input));
  }

  /** A seed draws other random cases; the worst ones stay. */
  async plan(seed: string | undefined): Promise<PlannedInput[]> {
    await this.sizes();
    return (await this.#calls.plan()).map(({ added, ...planned }) => {
      const kind = planned.name.startsWith('worst-') ? 'worst' : 'random';
      return {
        ...planned,
        kind,
        basis: this.basis,
        isOptional: added || this.text !== undefined,
        seed: seed === undefined || kind === 'worst' ? planned.seed : `${seed}/${planned.seed}`,
      };
    });
  }

  /** In the file `path`, if one is given. Undefined if the validators reject all that the recipe gives. */
  async make(recipe: InputRecipe, path?: string): Promise<Content | undefined> {
    return (await this.makeMeasured(recipe, path))?.input;
  }

  async makeMeasured(recipe: InputRecipe, path?: string): Promise<MadeInput | undefined> {
    const reseeds = (recipe.size ?? 0) < RESEEDS.largeFrom ? RESEEDS.small : RESEEDS.large;
    for (let attempt = 0; attempt <= reseeds; attempt++) {
      const seed = attempt === 0 ? recipe.seed : `${recipe.seed}/again/${attempt}`;
      const { text, ...measured } = await this.#calls.make({ ...recipe, seed, isRetry: attempt > 0 }, path);
      const input = path === undefined ? Buffer.from(text) : { path };
      if (await this.#isValid(input)) return { input, ...measured };
      discard(input);
    }
    return undefined;
  }

  /** Writes a new, valid input that later variations can start from by its `id`, and returns its fields. */
  async vary(id: number, variation: Variation, path: string): Promise<Scalar[] | undefined> {
    const fields = await this.#calls.makeVariant(id, variation, path);
    if (!fields || (await this.#isValid({ path }))) return fields;
    discard({ path });
    this.forget(id);
    return undefined;
  }

  /** The judge's own generators may find no input that keeps every rule. Only a setter's is at fault for that. */
  async unlessImpossible<T>(isAdded: boolean | undefined, making: Promise<T>): Promise<T | undefined> {
    try {
      return await making;
    } catch (error) {
      if (error instanceof JudgeFault && (isAdded || this.text !== undefined)) return undefined;
      throw error;
    }
  }

  forget(id: number): void {
    ignore(this.#calls.forgetVariant(id));
  }

  /** Small inputs alone. */
  async stream(settings: StreamSettings): Promise<InputStream> {
    return (await this.streams(settings, ['small']))[0] as InputStream;
  }

  /** No input comes twice in them, and closing one ends all. */
  async streams({ below, ...settings }: StreamSettings, tiers: readonly Tier[]): Promise<InputStream[]> {
    const calls = this.#calls;
    const handle = await calls.openDraws({ ...settings, below: below?.toString(), answers: this.#answersInThread });
    const { maxSize } = await this.sizes();
    const validAmong = (made: Made[]): Promise<Candidate[]> =>
      this.#validators.keepValid(made.map((each) => this.#candidateOf(each, maxSize)));
    return tiers.map((kind) => {
      let [chunks, rejectedInARow] = [0, 0];
      // Chunks start small, so that an early failure is not kept waiting, and grow to save messages.
      const count = (): number => (kind === 'small' ? Math.min(256, 8 + 8 * chunks++) : 256);
      const ask = (): Promise<Made[] | undefined> => ignore(calls.draw(handle, kind, count()));
      let ahead: Promise<Made[] | undefined> | undefined;
      return {
        kind,
        isPromising: kind === 'large',
        next: async () => {
          const current = ahead ?? ask();
          // A large input that is made ahead would hold up the small ones.
          if (kind === 'small') ahead = ask();
          const drawn = await current;
          const valid = drawn && (await validAmong(drawn));
          rejectedInARow = valid?.length ? 0 : rejectedInARow + (drawn?.length ?? 0);
          return rejectedInARow < REJECTED_UNTIL_EXHAUSTED ? valid : undefined;
        },
        neighbours: async (changes) => validAmong(await calls.neighbours(handle, changes)),
        close: async () => void ignore(calls.release(handle)),
      };
    });
  }

  /** Undefined if the input does not fit the description. */
  async shrink(input: Buffer): Promise<Shrinking | undefined> {
    const handle = await this.#calls.openShrink(input.toString());
    if (handle === undefined) return undefined;
    const { maxSize } = await this.sizes();
    return {
      next: async (lastFailed) => {
        for (let failed = lastFailed; ; failed = false) {
          const step = await this.#calls.shrink(handle, failed, this.#answersInThread);
          const candidate = step && this.#candidateOf(step, maxSize);
          if (!candidate || (await this.#isValid(candidate.input))) return candidate;
        }
      },
      close: () => void ignore(this.#calls.release(handle)),
    };
  }

  /** Only a format.ts with no validator beside it promises that a reference in the thread meets no invalid input. */
  get #answersInThread(): boolean {
    return this.text === undefined && !this.#validators.exist;
  }

  #candidateOf({ input, size, magnitude, extent, answer }: Made, maxSize: number): Candidate {
    return {
      input: Buffer.from(input),
      basis: this.basis,
      size: maxSize > 1 ? size : undefined,
      magnitude,
      extent,
      answer: answer === undefined ? undefined : Buffer.from(answer),
    };
  }

  async #isValid(input: Content): Promise<boolean> {
    return (await this.#validators.keepValid([{ input }])).length > 0;
  }
}

/** For a call that may never be awaited. If the thread has failed, the next call says so. */
function ignore<T>(call: Promise<T>): Promise<T> {
  call.catch(() => undefined);
  return call;
}
