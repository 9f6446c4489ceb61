import type { Candidate, Change, InputStream } from '../../input/supply/types.ts';
import { createRng, type Rng } from '../../input/values/rng.ts';
import type { SizeTally } from '../tried.ts';
import { type Aim, Goals } from './goals.ts';
import { literalsOf } from './literals.ts';
import type { TracedProgram } from './traced-program.ts';

export interface Guidance {
  traced: TracedProgram;
  /** The texts of the submission and the reference. */
  sources: string[];
  /** Of the whole hunt. */
  passed: SizeTally;
  seed: string;
}

const ROUND = { varied: 56, fresh: 8 };
const TRACED = { bytes: 4096, size: 512, timeMs: 500 };
const RUNS_UNTIL_STALE = 500;
const AIMED_SHARE = 0.75;
const LITERAL_SHARE = 0.6;

/** Varies the inputs that did something rare in a trace, or came nearest to making a comparison equal. */
export class GuidedStream implements InputStream {
  readonly kind = 'guided';
  readonly #plain: InputStream;
  readonly #guidance: Guidance;
  readonly #rng: Rng;
  readonly #literals: string[][];
  readonly #goals = new Goals();
  readonly #covered = new WeakSet<Candidate>();
  /** Inputs of the plain stream, which keep the search from circling. */
  #fresh: Candidate[] = [];
  #round: Promise<Candidate[] | undefined> = Promise.resolve([]);

  /** `plain` is its own. If that has no neighbours, its inputs are only traced for their lines. */
  constructor(plain: InputStream, guidance: Guidance) {
    this.#plain = plain;
    this.#guidance = guidance;
    this.#rng = createRng(`${guidance.seed}/guide`);
    this.#literals = literalsOf(guidance.sources);
  }

  get isPromising(): boolean {
    return !this.#goals.isEmpty && this.#goals.runsSinceGain < RUNS_UNTIL_STALE;
  }

  prepare(): Promise<void> {
    return this.#guidance.traced.build();
  }

  /** Each round learns from the last, so they are made in turn, whichever lane asks. */
  next(): Promise<Candidate[] | undefined> {
    this.#round = this.#round.then(() => this.#makeRound());
    return this.#round;
  }

  close(): Promise<void> {
    return this.#plain.close();
  }

  async #makeRound(): Promise<Candidate[] | undefined> {
    if (this.#fresh.length === 0) {
      const drawn = await this.#plain.next();
      if (!drawn) return undefined;
      this.#fresh = drawn.filter(isSmall);
    }
    const fresh = this.#fresh.splice(0, this.#plain.neighbours ? ROUND.fresh : ROUND.varied);
    await this.#trace(fresh);
    const changes = Array.from({ length: ROUND.varied }, () => this.#changesFrom(fresh)).flat();
    const varied = (await this.#plain.neighbours?.(changes)) ?? [];
    await this.#trace(varied.filter(isSmall));
    await this.#coverLarge();
    return [...fresh, ...varied];
  }

  async #trace(candidates: Candidate[]): Promise<void> {
    const tables = await this.#guidance.traced.run(
      candidates.map(({ input }) => input),
      TRACED.timeMs,
    );
    for (const [at, table] of tables.entries()) this.#goals.note({ text: String(candidates[at]?.input), table });
  }

  /** With no traces, the literals of the sources still suggest changes. */
  #changesFrom(fresh: readonly Candidate[]): Change[] {
    const rng = this.#rng;
    if (this.#goals.isEmpty && fresh.length === 0) return [];
    const aim: Partial<Aim> = this.#goals.isEmpty ? {} : this.#goals.choose(rng);
    const text = aim.from?.text ?? String(rng.pick(fresh).input);
    const aimed = (past: number, maxSize: number, [from, to]: Required<Aim>['miss']): Change => ({
      text,
      edits: 1,
      maxSize,
      miss: [from, to + past],
    });
    const { miss, isFirst } = aim;
    // A program may change its method at some length, far beyond what is traced. An inequality turns just past it.
    if (miss && isFirst && miss[1] > TRACED.size)
      return [0, 1, -1].map((past) => aimed(past, Number.POSITIVE_INFINITY, miss));
    if (miss && rng.chance(AIMED_SHARE)) return [aimed(rng.pick([0, 0, 0, 0, 0, 0, 1, -1]), TRACED.size, miss)];
    const hints = this.#literals.length > 0 && rng.chance(LITERAL_SHARE) ? rng.pick(this.#literals) : [];
    return [{ text, edits: rng.pick([1, 1, 2, 4]), maxSize: TRACED.size, hints }];
  }

  /** Some lines run only on large inputs, and must not be reported as never run. */
  async #coverLarge(): Promise<void> {
    const { traced, passed } = this.#guidance;
    const large = passed.examples.find((each) => each && !isSmall(each) && !this.#covered.has(each));
    if (!large || traced.neverRun().length === 0) return;
    this.#covered.add(large);
    await traced.run([large.input], TRACED.timeMs);
  }
}

function isSmall({ input }: Candidate): boolean {
  return input.length <= TRACED.bytes;
}
