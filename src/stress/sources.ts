import { basename } from 'node:path';
import { type Content, discard } from '../base/content.ts';
import { remember } from '../base/memo.ts';
import { plural } from '../base/units.ts';
import { hashContent } from '../cache/hash.ts';
import type { SourceRef } from '../language/types.ts';
import { programSeed } from '../problem/generated-cases.ts';
import type { stressCalls } from './calls.ts';
import type { Drawn, DrawSettings } from './draws.ts';
import type { Prober, Question } from './prober.ts';
import { Seen } from './seen.ts';

/** Where a hunt's inputs come from. The order of calls to `next` is the order of the hunt. */
export interface InputSource {
  /** The next few new inputs, perhaps none; undefined once there will be no more. */
  next(): Promise<Question[] | undefined>;
  close(): Promise<void>;
}

/** Chunks start small, so that an early failure is not kept waiting, and grow to save messages. */
function chunkSize(index: number, most: number): number {
  return Math.min(most, 8 + 8 * index);
}

/** Inputs drawn from the problem's format and its TypeScript generators. */
export async function drawnInputs(prober: Prober, settings: DrawSettings): Promise<InputSource> {
  const modules = await prober.jury.modules<typeof stressCalls>();
  const handle = await modules.openDraws(settings);
  let chunks = 0;
  const ask = (): Promise<Drawn | undefined> => {
    const drawn = modules.draw(handle, chunkSize(chunks++, 256));
    // A chunk drawn ahead may never be awaited.
    drawn.catch(() => undefined);
    return drawn;
  };
  let ahead = ask();
  return {
    async next() {
      const current = ahead;
      ahead = ask();
      const drawn = await current;
      if (!drawn || (drawn.isExhausted && drawn.inputs.length === 0)) return undefined;
      return drawn.inputs.map((input, index) => questionOf(input, drawn.answers?.[index]));
    },
    close: async () => void modules.release(handle).catch(() => undefined),
  };
}

export function questionOf(input: string, answer: string | undefined): Question {
  return { input: Buffer.from(input), answer: answer === undefined ? undefined : Buffer.from(answer) };
}

const REPEATS_UNTIL_EXHAUSTED = 200;
const SEEDS_UNTIL_JUDGED = 20;
const ENOUGH_VARIETY = 1000;

/** Inputs printed by generator programs, each given a seed. */
export class PrintedInputs implements InputSource {
  /** Longer inputs are passed over. */
  mostBytes = Number.POSITIVE_INFINITY;
  /** The number of seeds after which there are no more inputs. */
  lastPlace = Number.POSITIVE_INFINITY;
  readonly #prober: Prober;
  readonly #generators: readonly SourceRef[];
  readonly #seed: string;
  readonly #seen = new Seen();
  readonly #tallies = new Map<SourceRef, { seeds: number; texts: Set<string> }>();
  #chunks = 0;
  #place = 0;
  #repeatsInARow = 0;

  constructor(prober: Prober, generators: readonly SourceRef[], seed: string) {
    this.#prober = prober;
    this.#generators = generators;
    this.#seed = seed;
  }

  async next(): Promise<Question[] | undefined> {
    if (this.#place >= this.lastPlace || this.#repeatsInARow >= REPEATS_UNTIL_EXHAUSTED * this.#generators.length)
      return undefined;
    const generator = this.#generators[this.#chunks % this.#generators.length] as SourceRef;
    const places = Array.from({ length: Math.min(16, 2 + this.#chunks++) }, () => this.#place++);
    const printed = await this.#prober.generate(
      generator,
      places.map((place) => programSeed(this.#seed, place)),
    );
    const fresh = printed.filter((input, index) => !this.#seen.isRepeat(input.toString('latin1'), places[index] ?? 0));
    const tally = remember(this.#tallies, generator, () => ({ seeds: 0, texts: new Set<string>() }));
    tally.seeds += places.length;
    for (const input of fresh) if (tally.texts.size < ENOUGH_VARIETY) tally.texts.add(hashContent(input));
    this.#repeatsInARow = fresh.length > 0 ? 0 : this.#repeatsInARow + places.length;
    return fresh.filter((input) => input.length <= this.mostBytes).map((input) => ({ input }));
  }

  /** Generators that do not follow their seed, in sentences. */
  async warnings(): Promise<string[]> {
    const warnings: string[] = [];
    for (const [generator, { seeds, texts }] of this.#tallies) {
      const distinct = texts.size < ENOUGH_VARIETY ? texts.size : seeds;
      const name = basename(generator.path);
      const { jury } = this.#prober;
      const [first, again] = await Promise.all(
        [0, 0].map(async () => hashAndDiscard(await jury.generate(generator, [String(programSeed(this.#seed, 0))]))),
      );
      if (first !== again)
        warnings.push(
          `${name} ignores its seed: the same first argument gave two different inputs, so --seed cannot repeat this run`,
        );
      else if (seeds >= SEEDS_UNTIL_JUDGED ? distinct * 10 <= seeds : seeds > 4 && distinct === 1) {
        const what = distinct === 1 ? 'the same input' : `only ${plural(distinct, 'different input')}`;
        warnings.push(
          `${name} gave ${what} for ${plural(seeds, 'seed')}: it should take its seed from its first argument`,
        );
      }
    }
    return warnings;
  }

  async close(): Promise<void> {}
}

function hashAndDiscard(content: Content): string {
  const hash = hashContent(content);
  discard(content);
  return hash;
}

/** Takes chunks from each source in turn, until all are used up. */
export function alternating(sources: readonly InputSource[]): InputSource {
  const ended = new Set<InputSource>();
  let turn = 0;
  return {
    async next() {
      const source = sources[turn++ % sources.length] as InputSource;
      const questions = await source.next();
      if (!questions) ended.add(source);
      return questions ?? (ended.size < sources.length ? [] : undefined);
    },
    close: async () => void (await Promise.all(sources.map((source) => source.close()))),
  };
}
