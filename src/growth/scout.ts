import type { Ruling } from '../run/verdict.ts';
import { type Family, hasCrashed, sizeIn, stepDown } from './families.ts';

export interface Scouting {
  /** Undefined if the program crashes on every family. */
  family?: Family;
  /** One at which it should take a fair time. */
  size: number;
  crashes: Crash[];
}

export interface Crash extends Ruling {
  family: string;
  size: number;
}

export interface ScoutSettings {
  startupMs: number;
  msLeft(): number;
  /** How much CPU time a run may take. */
  runMs(): number;
  onRun?(family: Family, size: number): void;
}

interface Entry {
  family: Family;
  /** Past start-up. */
  workMs: number;
}

const STOPPED = Number.POSITIVE_INFINITY;
const FINALISTS = 3;
/** A family that draws nothing at random gives a smoother curve, so it wins unless another is this much slower. */
const STEADY_BONUS = 1.7;

/** Races the families at rising sizes, and drops the cheap ones once the times stand clear of the noise. */
export async function scout(families: readonly Family[], settings: ScoutSettings): Promise<Scouting> {
  const { startupMs, msLeft, runMs } = settings;
  const race = new Race(settings);
  // Sizes are shares of each family's largest. A stopped run costs less than a round, so the race starts high.
  let share = Math.max(...families.map(({ size }) => size.max)) ** -0.15;
  let [finished, stopped] = [0, STOPPED];
  let best: Omit<Scouting, 'crashes'> = { size: 0 };

  for (let field = [...families]; ; ) {
    const entries = await race.round(field, share, finished === 0);
    const [leader] = entries;
    if (!leader) break;
    const { family, workMs } = leader;
    const size = sizeAt(family, share);
    if (workMs === STOPPED) {
      const lower = finished > 0 ? Math.sqrt(finished * share) : (share * stepDown(size)) / size;
      best = { family, size: sizeAt(family, lower) };
      // Stopped just above a size at which all finished, or at its smallest: no other can be much worse.
      if (share < 2 * finished || size === family.size.min || race.isLate(finished === 0)) break;
      field = [family, ...field.filter((other) => other !== family)];
      [stopped, share] = [share, lower];
      continue;
    }

    const isDecisive = workMs >= runMs() / 4 + 5 * startupMs || share >= 1 || stopped < 2 * share || msLeft() < 0;
    const winner = isDecisive ? await race.final(entries, share) : family;
    best = { family: winner, size: sizeAt(winner, share) };
    if (isDecisive) break;
    const isClear = workMs > Math.max(10, startupMs);
    const kept = isClear ? Math.max(FINALISTS, Math.ceil(entries.length / 2)) : entries.length;
    field = entries.slice(0, kept).map((entry) => entry.family);
    const step = Math.min(3, Math.max(1.6, (runMs() / 2 / Math.max(1, workMs)) ** (1 / 3)));
    [finished, share] = [share, Math.min(1, share * step, Math.sqrt(share * stopped))];
  }
  return { ...best, crashes: race.crashes };
}

class Race {
  readonly crashes: Crash[] = [];
  readonly #settings: ScoutSettings;
  readonly #graceMs: number;

  constructor(settings: ScoutSettings) {
    this.#settings = settings;
    this.#graceMs = settings.msLeft() / 3;
  }

  /** Later rounds go by the last ranking, and can be cut short; the first could leave out the worst family. */
  isLate(isFirst: boolean): boolean {
    return this.#settings.msLeft() < (isFirst ? -this.#graceMs : 0);
  }

  /** The slowest first. A run that has to be stopped ends the round. */
  async round(field: readonly Family[], share: number, isFirst: boolean): Promise<Entry[]> {
    const { startupMs, runMs, onRun } = this.#settings;
    const entries: Entry[] = [];
    for (const family of field.filter(({ name }) => !this.crashes.some((crash) => crash.family === name))) {
      if (entries.length > 0 && (this.isLate(isFirst) || entries.at(-1)?.workMs === STOPPED)) break;
      const size = sizeAt(family, share);
      onRun?.(family, size);
      // A runtime that is slow to start is slow to warm up too.
      const capMs = 0.6 * runMs() + Math.min(6 * startupMs, 1.5 * startupMs + runMs());
      const reading = await family.time(size, capMs);
      if (reading.stop && hasCrashed(reading)) this.crashes.push({ ...reading.stop, family: family.name, size });
      else entries.push({ family, workMs: reading.stop ? STOPPED : reading.ms - startupMs });
    }
    return entries.sort((a, b) => b.workMs - a.workMs);
  }

  /** One run may have been slow by chance, so the close ones run again and keep their better time. */
  async final(entries: readonly Entry[], share: number): Promise<Family> {
    const score = ({ family, workMs }: Entry): number => workMs * (family.isSteady ? STEADY_BONUS : 1);
    const ranked = entries.toSorted((a, b) => score(b) - score(a));
    const leader = ranked[0] as Entry;
    const close = ranked.filter((entry) => score(entry) > score(leader) / 2).slice(0, FINALISTS);
    const field = close.map(({ family }) => family);
    const again = field.length > 1 && !this.isLate(false) ? await this.round(field, share, false) : [];
    const settled = (entry: Entry): number =>
      Math.min(...[entry, ...close.filter(({ family }) => family === entry.family)].map(score));
    return (again.sort((a, b) => settled(b) - settled(a))[0] ?? leader).family;
  }
}

function sizeAt(family: Family, share: number): number {
  return sizeIn(family, share * family.size.max);
}
