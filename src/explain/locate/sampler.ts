import { type Content, sizeOf } from '../../base/content.ts';
import { KIB } from '../../base/units.ts';
import type { BuiltSubmission } from '../../engine/built-submission.ts';
import { type Answered, answeredInputs } from '../../hunt/pool.ts';
import { QuickJudge } from '../../hunt/quick-judge.ts';
import type { NearMiss } from '../../input/edit/aimed.ts';
import type { InputChoice } from '../../input/supply/inputs.ts';
import type { Change } from '../../input/supply/types.ts';
import { createRng } from '../../input/values/rng.ts';
import { inputPathOf, type ReadyCase } from '../../problem/case.ts';
import { loadCaseFile } from '../../problem/case-files.ts';
import type { Example } from './edits.ts';

/** Edits are tried on no larger input. */
export const MOST_BYTES = 4 * KIB;
const MOST_STORED = 64;
const NEAR_SIZE = 64;
/** A slow start may use up a draw's time, so it goes on until it has this many. */
const LEAST_DRAWN = 40;
const FULL_SIZE = ['largest', 'max-values'];

/** The inputs on which edits are tried: the stored ones, and new ones from wherever the failing one came. */
export class Sampler {
  readonly canDraw: boolean;
  /** All that it has given, and no two alike. */
  readonly given: Example[] = [];
  /** There are no more small inputs. */
  hasAll = false;
  /** A number of the failing input, and another that some of the next inputs are to have in its place. */
  aim: NearMiss | undefined;
  readonly #submission: BuiltSubmission;
  readonly #choice: InputChoice;
  readonly #quick: QuickJudge;
  readonly #source: AsyncGenerator<Answered[], void>;
  readonly #texts: Set<string>;
  readonly #rng = createRng('locate');

  /** About half of the new inputs are small changes to the `failing` one. */
  constructor(submission: BuiltSubmission, failing: Buffer, signal: AbortSignal) {
    const { problem, inputs } = submission;
    this.canDraw = Boolean(problem.reference) && inputs.canMake;
    this.#submission = submission;
    // A right edit may disagree on an input that breaks a rule, so guesses are used only where there is nothing else.
    this.#choice = inputs.canValidate || problem.generators.length > 0 ? 'trusted' : 'all';
    this.#quick = new QuickJudge(submission, { signal, warn: () => undefined });
    this.#texts = new Set([failing.toString('latin1')]);
    const changeAt = (place: number): Change => {
      const miss = place % 3 === 0 ? this.aim : undefined;
      const maxSize = miss ? MOST_BYTES : NEAR_SIZE;
      return { text: String(failing), edits: 1 + (place % 3), maxSize, miss };
    };
    this.#source = answeredInputs(this.#quick, { seed: 'locate', choice: this.#choice, changeAt });
  }

  /** New small inputs, in no order: the very least would be mended by too many edits. */
  async draw(most: number, isLate: () => boolean): Promise<Example[]> {
    const drawn: Example[] = [];
    const isEnough = (): boolean => drawn.length >= (isLate() ? LEAST_DRAWN : most);
    while (this.canDraw && !this.hasAll && !isEnough() && !this.#quick.settings.signal?.aborted) {
      const { done, value } = await this.#source.next();
      if (done) this.hasAll = true;
      else drawn.push(...this.#newOf(value));
    }
    return this.#rng.shuffle(drawn);
  }

  async smallStored(): Promise<Example[]> {
    const cases = await this.stored(({ bytes }) => bytes <= MOST_BYTES);
    return this.#newOf(
      cases.flatMap(({ input, answer }) =>
        Buffer.isBuffer(input) && Buffer.isBuffer(answer) ? { input, answer } : [],
      ),
    );
  }

  /** The first stored cases that have an answer and are wanted. */
  async stored(isWanted: (found: { sample: boolean; bytes: number }) => boolean): Promise<ReadyCase[]> {
    const cases: ReadyCase[] = [];
    for (const spec of this.#submission.problem.cases) {
      const [path, { answerPath, encoding, sample, comparison, checkerArgs }] = [inputPathOf(spec), spec];
      if (!path || !answerPath || cases.length >= MOST_STORED || !isWanted({ sample, bytes: sizeOf({ path }) }))
        continue;
      const [input, answer] = [await loadCaseFile(path, encoding), await loadCaseFile(answerPath, encoding)];
      cases.push({ input, answer, comparison, checkerArgs });
    }
    return cases;
  }

  /** None where only a generator program makes inputs, since that chooses its own sizes. */
  async fullSize(): Promise<Content[]> {
    const { inputs } = this.#submission;
    const described = await (this.#choice === 'all' ? inputs.described() : inputs.trusted());
    if (!described) return [];
    const making = (await described.sizes()).generators
      .filter(({ name }) => FULL_SIZE.includes(name))
      .map(({ name, size }) => described.make({ generator: name, size: size.max, seed: 'fix' }));
    const made = await Promise.all(making.map((input) => described.unlessImpossible(true, input)));
    return made.filter((input) => input !== undefined);
  }

  async close(): Promise<void> {
    // A generator may be in the middle of a slow run, which is not waited for.
    this.#source.return().catch(() => undefined);
    await this.#quick.close();
  }

  #newOf(examples: readonly Example[]): Example[] {
    const fresh = examples.filter(({ input }) => {
      const text = input.length <= MOST_BYTES ? input.toString('latin1') : undefined;
      return text !== undefined && !this.#texts.has(text) && this.#texts.add(text);
    });
    this.given.push(...fresh);
    return fresh;
  }
}
