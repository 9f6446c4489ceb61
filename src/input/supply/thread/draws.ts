import { ModuleFault } from '../../../problem/modules/loaded.ts';
import { type Family, killersByKind, type PlannedCase, planSuite } from '../../families.ts';
import { createRng, type Rng } from '../../values/rng.ts';
import { Seen } from '../seen.ts';
import type { Candidate, Change, Tier } from '../types.ts';
import type { LoadedFormat } from './loaded-format.ts';
import { SizeSchedule } from './size-schedule.ts';

export interface DrawSettings {
  seed: string;
  maxSize?: number;
  /** Only inputs with fewer values than this one. */
  below?: string;
  /** False where a validator has yet to see the inputs: the reference must not meet an invalid one. */
  answers: boolean;
}

export interface Made extends Pick<Candidate, 'size' | 'magnitude' | 'extent'> {
  input: string;
  /** Only if the reference runs in process. */
  answer?: string;
}

const CHUNK_BYTES = 128 * 1024;
const MISSES_UNTIL_EXHAUSTED = { all: 20_000, below: 1500, large: 50 };
const MUTATION_SHARE = 0.35;
/** Up to here random inputs come in every shape by themselves. */
const TINY_SIZE = 16;
const MOST_SMALL_SIZE = 4096;
const LEAST_LARGE_SIZE = 128;
const POOL_SIZE = 256;
const POOLED_BYTES = 2048;
const COUNTED_ANSWERS = 4096;

/** The inputs of a hunt, in the module thread. They depend on the seed and the problem, never on timing. */
export class Draws {
  readonly #loaded: LoadedFormat;
  readonly #settings: DrawSettings;
  /** Apart, so that no tier's inputs depend on how much time another has had. */
  readonly #rngs: Record<Tier | 'neighbours', Rng>;
  readonly #misses: Record<Tier, number> = { small: 0, suite: 0, large: 0 };
  readonly #sizes: SizeSchedule;
  readonly #largeSizes: SizeSchedule;
  readonly #generators: Record<Family['kind'], Family[]>;
  /** Stands for many generators, and so is drawn as often as the other worst ones together. */
  readonly #mixes: Family | undefined;
  readonly #maxSize: number;
  readonly #mostValues: number = Number.POSITIVE_INFINITY;
  readonly #seen = new Seen();
  /** Inputs whose answer was unusual: the neighbours of those are where rare bugs live. */
  readonly #pool: unknown[] = [];
  readonly #answerCounts = new Map<string, number>();
  readonly #planned: PlannedCase[];
  readonly #reached = new Set<string>();
  #offered = 0;
  #drawn = 0;
  #kept = 0;

  constructor(loaded: LoadedFormat, settings: DrawSettings) {
    const format = loaded.format();
    const rngOf = (name: string): Rng => createRng(`${settings.seed}/${name}`);
    this.#loaded = loaded;
    this.#settings = settings;
    this.#rngs = { small: rngOf('small'), suite: rngOf('suite'), large: rngOf('large'), neighbours: rngOf('near') };
    let maxSize = Math.min(format.maxSize, settings.maxSize ?? format.maxSize);
    if (settings.below !== undefined) {
      const value = format.parse(settings.below);
      this.#mostValues = (format.weight(value)[0] ?? 0) - 1;
      // Fewer values may mean a longer side: 1 by 7 is less than 3 by 3.
      maxSize = Math.min(maxSize, 2 * format.dimension(value), this.#mostValues);
    }
    this.#maxSize = Math.max(format.minSize, maxSize);
    this.#sizes = new SizeSchedule(format.minSize, Math.max(format.minSize, Math.min(maxSize, MOST_SMALL_SIZE)));
    this.#largeSizes = new SizeSchedule(Math.max(format.minSize, LEAST_LARGE_SIZE), this.#maxSize);
    const ofKind = (kind: string): Family[] => loaded.generators().filter((each) => each.kind === kind && !each.goal);
    this.#generators = { random: ofKind('random'), worst: ofKind('worst') };
    this.#mixes = ofKind('worst').find(({ name, added }) => added && name === 'killers');
    // Time may run out: of the full-size cases, the odd shapes tell most and the random ones least.
    const odd = new Set(ofKind('worst').flatMap(({ name, scales }) => (scales === false ? name : [])));
    const rankOf = ({ name, generator, size }: PlannedCase): number =>
      size < format.maxSize ? 0 : odd.has(generator) ? 1 : name.startsWith('worst') ? 2 : 3;
    this.#planned = planSuite(loaded.generators()).sort((one, other) => rankOf(one) - rankOf(other));
  }

  /** Up to `count` inputs that have not come before; undefined once the tier has probably no more. */
  next(tier: Tier, count: number): Made[] | undefined {
    const chunk: Made[] = [];
    for (let bytes = 0; chunk.length < count && bytes < CHUNK_BYTES && this.#hasMore(tier); ) {
      const made = tier === 'small' ? this.#nextSmall() : tier === 'suite' ? this.#nextPlanned() : this.#nextLarge();
      this.#misses[tier] = made ? 0 : this.#misses[tier] + 1;
      bytes += made?.input.length ?? 1;
      if (made) chunk.push(made);
    }
    return chunk.length > 0 || this.#hasMore(tier) ? chunk : undefined;
  }

  /** The new inputs among those that these changes give. */
  neighbours(changes: readonly Change[]): Made[] {
    return changes.flatMap(({ text, edits, maxSize, hints, miss }) => {
      const [rng, size] = [this.#rngs.neighbours, Math.min(this.#maxSize, maxSize)];
      let value = this.#loaded.parse(text);
      for (let done = 0; value !== undefined && done < edits; done++)
        value = this.#loaded.withFormat((format) => format.mutate(value, rng, size, hints, miss)) ?? value;
      return this.#admit(value) ?? [];
    });
  }

  #hasMore(tier: Tier): boolean {
    if (tier === 'suite') return this.#planned.length > 0;
    if (tier === 'large') return this.#maxSize >= LEAST_LARGE_SIZE && this.#misses.large < MISSES_UNTIL_EXHAUSTED.large;
    return this.#misses.small < MISSES_UNTIL_EXHAUSTED[this.#settings.below === undefined ? 'all' : 'below'];
  }

  /** Undefined if the input is too big, or has come before. */
  #admit(value: unknown): Made | undefined {
    if (value === undefined) return undefined;
    const [loaded, format] = [this.#loaded, this.#loaded.format()];
    if (this.#settings.below !== undefined && (format.weight(value)[0] ?? 0) > this.#mostValues) return undefined;
    const input = loaded.print(value);
    if (this.#seen.isRepeat(input, ++this.#offered)) return undefined;
    const reach = format.extent(value);
    return reach.size > this.#maxSize
      ? undefined
      : { input, ...reach, answer: loaded.answer(input, this.#settings.answers) };
  }

  #nextSmall(): Made | undefined {
    const size = this.#sizes.pick(this.#rngs.small);
    const value = this.#unlessImpossible(() => this.#drawSmall(size));
    const made = this.#admit(value);
    this.#sizes.charge(size, made?.input.length ?? size * size, made !== undefined);
    if (made && made.input.length <= POOLED_BYTES && this.#isUnusual(made.answer ?? ''))
      this.#pool[this.#kept++ % POOL_SIZE] = value;
    return made;
  }

  #drawSmall(size: number): unknown {
    const rng = this.#rngs.small;
    const seed = `${this.#settings.seed}/${++this.#drawn}`;
    const magnitude = this.#sizes.pickMagnitude(rng);
    if (this.#pool.length > 0 && size * size <= POOLED_BYTES && rng.chance(MUTATION_SHARE))
      return this.#loaded.withFormat((format) => format.mutate(rng.pick(this.#pool), rng, this.#maxSize));
    // The format's own generator favours bounds and knows no shapes that its author had in mind, so it is drawn most.
    const kind = rng.chance(size > TINY_SIZE ? 0.4 : 0.15) && this.#generators.worst.length > 0 ? 'worst' : 'random';
    const mixed = kind === 'worst' && rng.chance(0.5) ? this.#mixes : undefined;
    const named = magnitude === undefined ? (mixed ?? rng.pick(this.#generators[kind])) : undefined;
    if (named && size >= named.generator.size.min) return this.#loaded.make({ generator: named.name, seed, size });
    return this.#loaded.withFormat((format) => format.random(rng, size, { magnitude }));
  }

  #nextPlanned(): Made | undefined {
    return this.#admit(this.#unlessImpossible(() => this.#drawPlanned()));
  }

  /** The very cases of the suite, unless the size is capped. */
  #drawPlanned(): unknown {
    const { generator, seed, size, goal } = this.#planned.shift() as PlannedCase;
    const least = this.#loaded.generators().find(({ name }) => name === generator)?.generator.size.min ?? 0;
    if (this.#reached.has(goal ?? '') || least > this.#maxSize) return undefined;
    const value = this.#loaded.make({ generator, seed, size: Math.min(size, this.#maxSize) });
    for (const name of this.#loaded.format().reached(value)) this.#reached.add(name);
    return value;
  }

  #nextLarge(): Made | undefined {
    const size = this.#largeSizes.pick(this.#rngs.large);
    const made = this.#admit(this.#unlessImpossible(() => this.#drawLarge(size)));
    this.#largeSizes.charge(size, made?.input.length ?? size, made !== undefined);
    return made;
  }

  /** Any mix of killers, or none. */
  #drawLarge(size: number): unknown {
    const rng = this.#rngs.large;
    return this.#loaded.withFormat((format) => {
      const killers = killersByKind(format).flatMap(([, names]) => (rng.chance(0.6) ? rng.pick(names) : []));
      return format.random(rng, size, format.hardCases().styleOf(killers));
    });
  }

  /** A line has no code to be at fault: its rules are just hard to meet at that size. */
  #unlessImpossible(draw: () => unknown): unknown {
    try {
      return draw();
    } catch (error) {
      if (error instanceof ModuleFault && this.#loaded.isOneLine && this.#kept > 0) return undefined;
      throw error;
    }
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
