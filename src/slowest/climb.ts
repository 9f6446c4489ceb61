import { inLanes } from '../base/lanes.ts';
import type { Rng } from '../format/index.ts';
import type { InputRecipe, SizedGenerator } from '../inputs/types.ts';
import { Coach, clampShare, type Effect } from './coach.ts';
import { type Knob, Moves, type Proposal, type Specimen, type Turn } from './moves.ts';
import { Standings, type Timed } from './standings.ts';

/** What the search needs of the world. */
export interface Bench {
  /** Undefined if the proposal gives no new input. */
  make(proposal: Proposal): Promise<Specimen | undefined>;
  time(specimen: Specimen): Promise<number>;
  release(specimen: Specimen): void;
  /** `bestMs` tells how much time must be left for timing the winner. */
  isOver(bestMs: number): boolean;
}

export interface ClimbSettings {
  generators: readonly SizedGenerator[];
  /** Tried first. */
  starts: readonly InputRecipe[];
  /** What the program takes on a tiny input. */
  startupMs: number;
  rng: Rng;
  lanes: number;
  /** Only draw fresh inputs. */
  sampleOnly?: boolean;
}

interface Step {
  proposal: Proposal;
  parent?: Timed;
  /** The knobs that it turned, or the name of another move. */
  move?: Turn[] | string;
  isFollowUp?: boolean;
}

/** A smaller change of time may be noise. */
const NOTICEABLE = 1.06;
const BEYOND_DOUBT = 1.7;
/** The leader runs again this often, so that it does not lead on one slow spell of the machine. */
const RETIME_EVERY = 10;
/** This many proposals in a row without a new input: there are no more. */
const EXHAUSTED_AFTER = 300;

/** Climbs toward the slowest input, and returns the few slowest, the slowest first. */
export async function climb(bench: Bench, settings: ClimbSettings): Promise<Timed[]> {
  const search = new Climb(bench, settings);
  await inLanes(settings.lanes, (hasFailed) => search.lane(hasFailed));
  return search.standings.leaders;
}

class Climb {
  readonly standings: Standings;
  readonly #bench: Bench;
  readonly #settings: ClimbSettings;
  readonly #moves: Moves;
  readonly #coach: Coach;
  readonly #planned: Step[];
  #steps = 0;
  #sinceGain = 0;
  #sinceNew = 0;

  constructor(bench: Bench, settings: ClimbSettings) {
    this.standings = new Standings(settings.startupMs, (specimen) => bench.release(specimen));
    this.#bench = bench;
    this.#settings = settings;
    this.#moves = new Moves(settings.generators, settings.rng);
    this.#coach = new Coach(settings.rng);
    this.#planned = settings.starts.map((recipe) => ({ proposal: this.#moves.made(recipe) }));
  }

  async lane(hasFailed: () => boolean): Promise<void> {
    while (!hasFailed() && this.#sinceNew < EXHAUSTED_AFTER && !this.#bench.isOver(this.#bestMs)) {
      const step = this.#next();
      const specimen = await this.#bench.make(step.proposal);
      this.#sinceNew = specimen ? 0 : this.#sinceNew + 1;
      const child = specimen && (await this.#timeAndRank(specimen));
      this.#learn(step, child);
      if (child && ++this.#steps % RETIME_EVERY === 0) await this.#retimeLeader();
    }
  }

  get #bestMs(): number {
    return this.standings.leaders[0]?.ms ?? 0;
  }

  #next(): Step {
    const { rng, sampleOnly } = this.#settings;
    const { leaders, outsider } = this.standings;
    const [moves, coach, [leader]] = [this.#moves, this.#coach, leaders];
    for (let step = this.#planned.shift(); step; step = this.#planned.shift())
      if (!step.parent || this.standings.has(step.parent)) return step;
    // The longer the climb has stalled, the likelier it is that a higher hill stands elsewhere.
    const explores = rng.chance(Math.min(0.5, 0.15 + this.#sinceGain / 60));
    if (!leader || sampleOnly || (explores && rng.chance(0.5)))
      return { proposal: moves.fresh(leader?.specimen.fields.map(({ name }) => name) ?? []) };
    if (explores) return { proposal: moves.scattered(leader.specimen) };

    const backsOutsider = outsider && rng.chance(Math.min(0.6, this.#sinceGain / 10));
    const parent = backsOutsider ? outsider : rng.chance(0.8) ? leader : rng.pick(leaders);
    const knobs = moves.knobsOf(parent.specimen);
    const move = coach.pick([...knobs, 'reseeded', 'regenerated', 'edited'] as const);
    if (typeof move === 'string') return { proposal: moves[move](parent.specimen), parent, move };
    // Two knobs at once can follow a ridge, where either alone falls off it.
    const turned = new Set<Knob>([move, rng.chance(0.2) ? coach.pick(knobs) : move]);
    return this.#turn(
      parent,
      [...turned].map((knob) => [knob, coach.target(knob)]),
    );
  }

  #turn(parent: Timed, turns: Turn[]): Step {
    return { proposal: this.#moves.turned(parent.specimen, turns), parent, move: turns };
  }

  async #timeAndRank(specimen: Specimen): Promise<Timed> {
    const child = { specimen, ms: await this.#bench.time(specimen) };
    const bestMs = this.#bestMs;
    if (child.ms > bestMs && !this.#bench.isOver(child.ms))
      child.ms = Math.min(child.ms, await this.#bench.time(specimen));
    // If the leader has become slower too, that much of the gain is the machine's.
    if (child.ms > bestMs * NOTICEABLE && child.ms < bestMs * BEYOND_DOUBT) {
      const drift = await this.#retimeLeader();
      child.ms /= Math.max(1, Math.min(drift, child.ms / bestMs));
    }
    this.#sinceGain = child.ms > bestMs * NOTICEABLE ? 0 : this.#sinceGain + 1;
    this.standings.add(child);
    return child;
  }

  /** Returns how much slower it ran than at its best. */
  async #retimeLeader(): Promise<number> {
    const { leaders, running } = this.standings;
    const [leader] = leaders;
    if (!leader || running.has(leader) || this.#bench.isOver(leader.ms)) return 1;
    running.add(leader);
    const ms = await this.#bench.time(leader.specimen);
    leader.ms = Math.min(leader.ms, ms);
    running.delete(leader);
    this.standings.update();
    return ms / leader.ms || 1;
  }

  #learn({ parent, move, isFollowUp }: Step, child: Timed | undefined): void {
    if (!parent || !move) return;
    const effect = child ? this.#effectOf(parent, child) : 'none';
    for (const each of typeof move === 'string' ? [move] : move.map(([knob]) => knob)) this.#coach.learn(each, effect);
    if (typeof move === 'string') return;
    // What helped is done again, and what hurt is tried the other way.
    if (child && effect === 'slower') this.#followUp(child, move, 1);
    else if (effect === 'faster' && !isFollowUp) this.#followUp(parent, move, -0.6);
  }

  #followUp(from: Timed, turns: readonly Turn[], factor: number): void {
    const knobs = this.#moves.knobsOf(from.specimen);
    const next = turns.flatMap(([before, to]): Turn[] => {
      const knob = knobs.find(({ kind, name }) => kind === before.kind && name === before.name);
      if (knob?.share === undefined || before.share === undefined) return [];
      const target = clampShare(knob.share + factor * (to - before.share));
      return target === knob.share ? [] : [[knob, target]];
    });
    if (next.length > 0) this.#planned.push({ ...this.#turn(from, next), isFollowUp: true });
  }

  /** An outsider gains nothing by merely growing. */
  #effectOf(parent: Timed, child: Timed): Effect {
    const { standings } = this;
    const bySize = child !== standings.leaders[0] && [parent, child].some((each) => each === standings.outsider);
    const ms = bySize ? parent.ms + standings.surplusMs(child) - standings.surplusMs(parent) : child.ms;
    return ms > parent.ms * NOTICEABLE ? 'slower' : ms * NOTICEABLE < parent.ms ? 'faster' : 'same';
  }
}
