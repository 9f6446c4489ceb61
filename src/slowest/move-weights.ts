import { remember } from '../base/memo.ts';
import type { Rng } from '../format/index.ts';
import type { Knob } from './moves.ts';

/** What a move did to the time. `none`: it made no new input. */
export type Effect = 'slower' | 'faster' | 'same' | 'none';

interface Experience {
  /** How likely the move is to be picked. */
  promise: number;
  /** For a knob: its usual step, as a share of its range. */
  stride: number;
}

const FIRST: Experience = { promise: 1, stride: 0.2 };
const MIN_PROMISE = 0.08;
/** A move that makes the program faster matters, and may do better with a shorter stride or the other way. */
const REWARD: Record<Effect, number> = { slower: 3, faster: 0.7, same: 0, none: 0 };
const STRIDE_FACTOR: Record<Effect, number> = { slower: 1.1, faster: 0.7, same: 1.4, none: 1.4 };

/** Learns which moves matter to this program, and how far to turn each knob. */
export class MoveWeights {
  readonly #rng: Rng;
  readonly #experience = new Map<string, Experience>();

  constructor(rng: Rng) {
    this.#rng = rng;
  }

  pick<Move extends Knob | string>(moves: readonly Move[]): Move {
    const weights = moves.map((move) => this.#of(move).promise);
    let left = this.#rng.float() * weights.reduce((sum, weight) => sum + weight, 0);
    for (const [index, weight] of weights.entries()) {
      left -= weight;
      if (left < 0) return moves[index] as Move;
    }
    return this.#rng.pick(moves);
  }

  /** Mostly a stride away; at times anywhere, at an end of the range, or a multiple, which suits small values. */
  target(knob: Knob): number {
    const rng = this.#rng;
    const { share, grain } = knob;
    if (share === undefined || rng.chance(0.15)) return rng.float();
    if (rng.chance(0.05)) return share === 1 || (share > 0 && rng.chance(0.5)) ? 0 : 1;
    const scale = rng.chance(0.15) ? Math.min(share, 1 - share) / 2 : this.#of(knob).stride;
    const step = Math.max(grain, scale * 2 ** (2 * rng.float() - 1));
    return clampShare(share === 0 || (share < 1 && rng.chance(0.5)) ? share + step : share - step);
  }

  learn(move: Knob | string, effect: Effect): void {
    const known = this.#of(move);
    // At an end of its range, a knob that made things faster has no other way to go.
    const isCornered = effect === 'faster' && typeof move !== 'string' && (move.share === 0 || move.share === 1);
    const reward = effect === 'faster' && (isCornered || typeof move === 'string') ? 0 : REWARD[effect];
    known.promise = Math.max(MIN_PROMISE, (known.promise + reward) / 2);
    known.stride = Math.min(0.5, known.stride * STRIDE_FACTOR[effect]);
  }

  #of(move: Knob | string): Experience {
    const key = typeof move === 'string' ? move : `${move.kind} ${move.name}`;
    return remember(this.#experience, key, () => ({ ...FIRST }));
  }
}

export function clampShare(share: number): number {
  return Math.min(1, Math.max(0, share));
}
