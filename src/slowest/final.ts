import type { ReadyCase } from '../problem/types.ts';
import type { Laboratory } from './laboratory.ts';
import type { Specimen } from './moves.ts';

export interface Finalist {
  trial: ReadyCase;
  /** Absent for a case of the suite. */
  specimen?: Specimen;
}

export interface Placed extends Finalist {
  cpuMs: number;
  timedOut: boolean;
}

const ROUNDS = 3;

/** What the final costs, in runs of the leader: two finalists in every round. */
export const FINAL_RUNS = 2 * ROUNDS;

/**
 * Times each finalist alone and in turns, in the order given. The search's own times would flatter:
 * of many noisy runs it kept the slowest.
 */
export async function holdFinal(lab: Laboratory, finalists: Finalist[], isLate: () => boolean): Promise<Placed[]> {
  const runs = finalists.map((): Placed[] => []);
  for (let round = 0; round < ROUNDS && (round === 0 || !isLate()); round++) {
    for (const [index, finalist] of finalists.entries()) {
      const { verdict, facts } = await lab.judge(finalist.trial, true);
      runs[index]?.push({ ...finalist, cpuMs: facts.cpuMs, timedOut: verdict === 'TLE' });
    }
  }
  return runs.map((each) => each.sort((a, b) => a.cpuMs - b.cpuMs)[(each.length - 1) >> 1] as Placed);
}
