import { inLanes } from '../base/lanes.ts';
import type { Rng } from '../format/index.ts';
import type { InputRecipe, SizedGenerator } from '../inputs/types.ts';
import { clampShare, type Effect, MoveWeights } from './move-weights.ts';
import { type Knob, Moves, type Proposal, type TriedInput, type Turn } from './moves.ts';
import { type Measured, Shortlist } from './shortlist.ts';

/** What the search needs of the world. */
export interface SearchSpace {
  /** Undefined if the proposal gives no new input. */
  make(proposal: Proposal): Promise<TriedInput | undefined>;
  /** In milliseconds: a time, or a count at a fixed rate. */
  measure(input: TriedInput): Promise<number>;
  release(input: TriedInput): void;
  isOver(): boolean;
}

export interface ClimbSettings {
  generators: readonly SizedGenerator[];
  /** Tried first. */
  starts: readonly InputRecipe[];
  /** The leaders of an earlier climb, to go on from. */
  leaders?: readonly TriedInput[];
  /** An input measures the same every time, so none is measured twice and the least gain is real. */
  isExact: boolean;
  /** What the program takes on a tiny input. */
  startupMs: number;
  rng: Rng;
  lanes: number;
  /** Only draw fresh inputs. */
  sampleOnly?: boolean;
}

interface Step {
  proposal: Proposal;
  parent?: Measured;
  /** The knobs that it turned, or the name of another move. */
  move?: Turn[] | string;
  isFollowUp?: boolean;
}

/** A smaller change of time may be noise. Counts have none, but differ a little between random inputs of one kind. */
const NOTICEABLE = { time: 1.06, count: 1.004 };
const BEYOND_DOUBT = 1.7;
/** The leader runs again this often, so that it does not lead on one slow spell of the machine. */
const RETIME_EVERY = 10;
/** This many proposals in a row without a new input: there are no more. */
const EXHAUSTED_AFTER = 300;

/** Climbs toward the slowest input, and returns the few slowest, the slowest first. */
export async function climb(space: SearchSpace, settings: ClimbSettings): Promise<Measured[]> {
  const search = new Climb(space, settings);
  for (const input of settings.leaders ?? []) await search.rank(input);
  await inLanes(settings.lanes, (hasFailed) => search.lane(hasFailed));
  return search.shortlist.leaders;
}

class Climb {
  readonly shortlist: Shortlist;
  readonly #space: SearchSpace;
  readonly #settings: ClimbSettings;
  readonly #moves: Moves;
  readonly #weights: MoveWeights;
  readonly #planned: Step[];
  readonly #noticeable: number;
  #steps = 0;
  #sinceGain = 0;
  #sinceNew = 0;

  constructor(space: SearchSpace, settings: ClimbSettings) {
    this.shortlist = new Shortlist(settings.startupMs, (input) => space.release(input));
    this.#space = space;
    this.#settings = settings;
    this.#noticeable = settings.isExact ? NOTICEABLE.count : NOTICEABLE.time;
    this.#moves = new Moves(settings.generators, settings.rng);
    this.#weights = new MoveWeights(settings.rng);
    this.#planned = settings.starts.map((recipe) => ({ proposal: this.#moves.made(recipe) }));
  }

  async lane(hasFailed: () => boolean): Promise<void> {
    while (!hasFailed() && this.#sinceNew < EXHAUSTED_AFTER && !this.#space.isOver()) {
      const step = this.#next();
      const input = await this.#space.make(step.proposal);
      this.#sinceNew = input ? 0 : this.#sinceNew + 1;
      const child = input && (await this.rank(input));
      this.#learn(step, child);
      if (child && !this.#settings.isExact && ++this.#steps % RETIME_EVERY === 0) await this.#retimeLeader();
    }
  }

  get #bestMs(): number {
    return this.shortlist.leaders[0]?.ms ?? 0;
  }

  #next(): Step {
    const { rng, sampleOnly } = this.#settings;
    const { leaders, outsider } = this.shortlist;
    const [moves, weights, [leader]] = [this.#moves, this.#weights, leaders];
    for (let step = this.#planned.shift(); step; step = this.#planned.shift())
      if (!step.parent || this.shortlist.has(step.parent)) return step;
    // The longer the climb has stalled, the likelier it is that a higher hill stands elsewhere.
    const explores = rng.chance(Math.min(0.5, 0.15 + this.#sinceGain / 60));
    if (!leader || sampleOnly || (explores && rng.chance(0.5)))
      return { proposal: moves.fresh(leader?.input.fields.map(({ name }) => name) ?? []) };
    if (explores) return { proposal: moves.scattered(leader.input) };

    const backsOutsider = outsider && rng.chance(Math.min(0.6, this.#sinceGain / 10));
    const parent = backsOutsider ? outsider : rng.chance(0.8) ? leader : rng.pick(leaders);
    const knobs = moves.knobsOf(parent.input);
    const move = weights.pick([...knobs, 'reseeded', 'regenerated', 'edited'] as const);
    if (typeof move === 'string') return { proposal: moves[move](parent.input), parent, move };
    // Two knobs at once can follow a ridge, where either alone falls off it.
    const turned = new Set<Knob>([move, rng.chance(0.2) ? weights.pick(knobs) : move]);
    return this.#turn(
      parent,
      [...turned].map((knob) => [knob, weights.target(knob)]),
    );
  }

  #turn(parent: Measured, turns: Turn[]): Step {
    return { proposal: this.#moves.turned(parent.input, turns), parent, move: turns };
  }

  async rank(input: TriedInput): Promise<Measured> {
    const child = { input, ms: await this.#space.measure(input) };
    if (!this.#settings.isExact) await this.#doubt(child);
    this.#sinceGain = child.ms > this.#bestMs * this.#noticeable ? 0 : this.#sinceGain + 1;
    this.shortlist.add(child);
    return child;
  }

  /** A new leader must be slow twice. */
  async #doubt(child: Measured): Promise<void> {
    const bestMs = this.#bestMs;
    if (child.ms > bestMs && !this.#space.isOver())
      child.ms = Math.min(child.ms, await this.#space.measure(child.input));
    // If the leader has become slower too, that much of the gain is the machine's.
    if (child.ms > bestMs * this.#noticeable && child.ms < bestMs * BEYOND_DOUBT) {
      const drift = await this.#retimeLeader();
      child.ms /= Math.max(1, Math.min(drift, child.ms / bestMs));
    }
  }

  /** Returns how much slower it ran than at its best. */
  async #retimeLeader(): Promise<number> {
    const { leaders, running } = this.shortlist;
    const [leader] = leaders;
    if (!leader || running.has(leader) || this.#space.isOver()) return 1;
    running.add(leader);
    const ms = await this.#space.measure(leader.input);
    leader.ms = Math.min(leader.ms, ms);
    running.delete(leader);
    this.shortlist.update();
    return ms / leader.ms || 1;
  }

  #learn({ parent, move, isFollowUp }: Step, child: Measured | undefined): void {
    if (!parent || !move) return;
    const effect = child ? this.#effectOf(parent, child) : 'none';
    for (const each of typeof move === 'string' ? [move] : move.map(([knob]) => knob))
      this.#weights.learn(each, effect);
    if (typeof move === 'string') return;
    // What helped is done again, and what hurt is tried the other way.
    if (child && effect === 'slower') this.#followUp(child, move, 1);
    else if (effect === 'faster' && !isFollowUp) this.#followUp(parent, move, -0.6);
  }

  #followUp(from: Measured, turns: readonly Turn[], factor: number): void {
    const knobs = this.#moves.knobsOf(from.input);
    const next = turns.flatMap(([before, to]): Turn[] => {
      const knob = knobs.find(({ kind, name }) => kind === before.kind && name === before.name);
      if (knob?.share === undefined || before.share === undefined) return [];
      const target = clampShare(knob.share + factor * (to - before.share));
      return target === knob.share ? [] : [[knob, target]];
    });
    if (next.length > 0) this.#planned.push({ ...this.#turn(from, next), isFollowUp: true });
  }

  /** An outsider gains nothing by merely growing. */
  #effectOf(parent: Measured, child: Measured): Effect {
    const { shortlist } = this;
    const bySize = child !== shortlist.leaders[0] && [parent, child].some((each) => each === shortlist.outsider);
    const ms = bySize ? parent.ms + shortlist.surplusMs(child) - shortlist.surplusMs(parent) : child.ms;
    return ms > parent.ms * this.#noticeable ? 'slower' : ms * this.#noticeable < parent.ms ? 'faster' : 'same';
  }
}
