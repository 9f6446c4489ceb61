import type { Ruling } from '../../run/verdict.ts';
import { type Family, hasCrashed, sizeIn } from './families.ts';

export interface Scouting {
  /** Undefined if the program crashes on every family. */
  family?: Family;
  /** Where it was last timed. */
  size: number;
  crashes: Crash[];
}

export interface Crash extends Ruling {
  family: string;
  size: number;
}

export interface ScoutSettings {
  startupMs: number;
  /** Whether the time for scouting is used up. */
  isLate(): boolean;
  onRun?(family: Family, size: number): void;
}

interface Entry {
  family: Family;
  /** Past start-up; infinite if the run had to be stopped. */
  workMs: number;
}

/** These are past start-up: where a run is stopped, and where the leader is clear. */
const CAP_MS = 500;
const DECISIVE_MS = 150;
const FINALISTS = 3;

/** Races the families at rising sizes, and drops the cheap ones once the times stand clear of the noise. */
export async function scout(families: readonly Family[], settings: ScoutSettings): Promise<Scouting> {
  const { startupMs, isLate } = settings;
  const crashes: Crash[] = [];
  // Sizes are shares of each family's largest. A stopped run costs less than a round, so the race starts high.
  let share = Math.max(...families.map(({ size }) => size.max)) ** -0.3;
  let [finished, stopped] = [0, Number.POSITIVE_INFINITY];
  let field = [...families];
  const sizeOf = (family: Family): number => sizeIn(family, share * family.size.max);

  const race = async (): Promise<Entry[]> => {
    const entries: Entry[] = [];
    for (const family of [...field]) {
      if (entries.length > 0 && (isLate() || entries.at(-1)?.workMs === Number.POSITIVE_INFINITY)) break;
      settings.onRun?.(family, sizeOf(family));
      const reading = await family.time(sizeOf(family), 1.5 * startupMs + CAP_MS);
      if (reading.stop && hasCrashed(reading)) {
        crashes.push({ ...reading.stop, family: family.name, size: sizeOf(family) });
        field = field.filter((other) => other !== family);
      } else entries.push({ family, workMs: reading.stop ? Number.POSITIVE_INFINITY : reading.ms - startupMs });
    }
    return entries.sort((a, b) => b.workMs - a.workMs);
  };

  for (let previous: Scouting = { size: 0, crashes }; ; ) {
    const entries = await race();
    const [leader] = entries;
    if (!leader) return previous;
    const { family, workMs } = leader;
    const result = { family, size: sizeOf(family), crashes };
    if (isLate()) return result;

    if (workMs === Number.POSITIVE_INFINITY) {
      // It is stopped just above a size at which all finished, or at its smallest: no other can be much worse.
      if (share < 1.5 * finished || result.size === family.size.min) return result;
      field = [family, ...field.filter((other) => other !== family)];
      [stopped, share] = [share, finished > 0 ? Math.sqrt(finished * share) : share / 2];
      continue;
    }
    if (workMs >= DECISIVE_MS + startupMs || share >= 1 || stopped < 1.5 * share) {
      // One run may have been slow by chance, so the close ones run again and keep their better time.
      field = entries
        .filter((entry) => entry.workMs > workMs / 2)
        .slice(0, FINALISTS)
        .map((entry) => entry.family);
      const again = field.length > 1 ? await race() : [];
      const settled = (entry: Entry): number =>
        Math.min(entry.workMs, entries.find((first) => first.family === entry.family)?.workMs ?? 0);
      const winner = again.sort((a, b) => settled(b) - settled(a))[0]?.family ?? family;
      return { family: winner, size: sizeOf(winner), crashes };
    }
    const isClear = workMs > Math.max(10, 1.5 * startupMs);
    const kept = isClear ? Math.max(FINALISTS, Math.ceil(entries.length / 2)) : entries.length;
    field = entries.slice(0, kept).map((entry) => entry.family);
    const step = Math.min(3, Math.max(1.5, (CAP_MS / Math.max(1, workMs)) ** (1 / 3)));
    [previous, finished, share] = [result, share, Math.min(1, share * step, Math.sqrt(share * stopped))];
  }
}
