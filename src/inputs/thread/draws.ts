import { createRng, type Rng } from '../../format/index.ts';
import type { NamedGenerator } from '../../format/plan.ts';
import { Seen } from '../seen.ts';
import type { LoadedFormat } from './loaded-format.ts';
import { SizeSchedule } from './size-schedule.ts';

export interface DrawSettings {
  seed: string;
  maxSize?: number;
  /** Only inputs with fewer values than this one, and some of them near it. */
  below?: string;
  /** False where a validator has yet to see the inputs: the reference must not meet an invalid one. */
  answers: boolean;
}

export interface Drawn {
  inputs: string[];
  /** Of each input, its largest length or count. */
  sizes: number[];
  /** Empty unless the reference runs in process. */
  answers: string[];
  /** Nothing new has come for so long that every input has probably been drawn. */
  isExhausted: boolean;
}

const CHUNK_BYTES = 128 * 1024;
const MISSES_UNTIL_EXHAUSTED = 20_000;
const MISSES_UNTIL_EXHAUSTED_BELOW = 1500;
const MUTATION_SHARE = 0.35;
const POOL_SIZE = 256;
const POOLED_BYTES = 2048;
const COUNTED_ANSWERS = 4096;

/** The stream of a hunt's inputs, in the module thread. It depends on the seed and the problem, never on timing. */
export class Draws {
  readonly #loaded: LoadedFormat;
  readonly #settings: DrawSettings;
  readonly #rng: Rng;
  readonly #sizes: SizeSchedule;
  readonly #generators: Record<NamedGenerator['kind'], NamedGenerator[]>;
  readonly #maxSize: number;
  readonly #mostValues: number = Number.POSITIVE_INFINITY;
  readonly #seen = new Seen();
  /** Inputs whose answer was unusual: the neighbours of those are where rare bugs live. */
  readonly #pool: unknown[] = [];
  readonly #answerCounts = new Map<string, number>();
  #drawn = 0;
  #kept = 0;
  #misses = 0;

  constructor(loaded: LoadedFormat, settings: DrawSettings) {
    const format = loaded.format();
    this.#loaded = loaded;
    this.#settings = settings;
    this.#rng = createRng(settings.seed);
    this.#maxSize = Math.max(format.minSize, Math.min(format.maxSize, settings.maxSize ?? format.maxSize));
    if (settings.below !== undefined) {
      const value = format.parse(settings.below);
      this.#mostValues = (format.weight(value)[0] ?? 0) - 1;
      // Fewer values may mean a longer side: 1 by 7 is less than 3 by 3.
      this.#maxSize = Math.max(format.minSize, Math.min(this.#maxSize, 2 * format.dimension(value), this.#mostValues));
    }
    this.#sizes = new SizeSchedule(format.minSize, this.#maxSize);
    const ofKind = (kind: string): NamedGenerator[] => loaded.generators().filter((each) => each.kind === kind);
    this.#generators = { random: ofKind('random'), worst: ofKind('worst') };
  }

  /** Up to `count` inputs that have not come before. */
  next(count: number): Drawn {
    const loaded = this.#loaded;
    const drawn: Drawn = { inputs: [], sizes: [], answers: [], isExhausted: false };
    const patience = this.#settings.below === undefined ? MISSES_UNTIL_EXHAUSTED : MISSES_UNTIL_EXHAUSTED_BELOW;
    for (let bytes = 0; drawn.inputs.length < count && bytes < CHUNK_BYTES && this.#misses < patience; ) {
      const size = this.#sizes.pick(this.#rng);
      const value = this.#draw(size);
      const input = value === undefined || this.#isTooBig(value) ? undefined : loaded.print(value);
      const isNew = input !== undefined && !this.#seen.isRepeat(input, this.#drawn);
      this.#sizes.charge(size, input?.length ?? size * size, isNew);
      this.#misses++;
      bytes += input?.length ?? size;
      if (!isNew) continue;
      this.#misses = 0;
      const answer = loaded.answer(input, this.#settings.answers);
      drawn.inputs.push(input);
      drawn.sizes.push(loaded.format().dimension(value));
      if (answer !== undefined) drawn.answers.push(answer);
      if (input.length <= POOLED_BYTES && this.#isUnusual(answer ?? '')) this.#pool[this.#kept++ % POOL_SIZE] = value;
    }
    drawn.isExhausted = this.#misses >= patience;
    return drawn;
  }

  favour(input: string): void {
    const value = input.length <= POOLED_BYTES ? this.#loaded.parse(input) : undefined;
    if (value !== undefined) this.#pool[this.#kept++ % POOL_SIZE] = value;
  }

  #draw(size: number): unknown {
    const rng = this.#rng;
    const seed = `${this.#settings.seed}/${++this.#drawn}`;
    if (this.#pool.length > 0 && size * size <= POOLED_BYTES && rng.chance(MUTATION_SHARE)) {
      return this.#loaded.withFormat((format) => format.mutate(rng.pick(this.#pool), rng, this.#maxSize));
    }
    // The format's own generator favours bounds and knows no shapes that its author had in mind, so it is drawn most.
    const kind = rng.chance(0.1) && this.#generators.worst.length > 0 ? 'worst' : 'random';
    const named = rng.chance(0.25) ? undefined : rng.pick(this.#generators[kind]);
    if (named && size >= named.generator.size.min) return this.#loaded.make({ generator: named.name, seed, size });
    return this.#loaded.withFormat((format) => format.random(rng, size));
  }

  #isTooBig(value: unknown): boolean {
    const format = this.#loaded.format();
    return (
      format.dimension(value) > this.#maxSize ||
      (this.#settings.below !== undefined && (format.weight(value)[0] ?? 0) > this.#mostValues)
    );
  }

  /** An answer seen less than half as often as the average one. */
  #isUnusual(answer: string): boolean {
    const counts = this.#answerCounts;
    const key = answer.slice(0, 32);
    const count = (counts.get(key) ?? 0) + 1;
    if (count > 1 || counts.size < COUNTED_ANSWERS) counts.set(key, count);
    return count <= 2 || count * counts.size * 2 < this.#drawn;
  }
}
