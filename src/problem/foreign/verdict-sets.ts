import type { Verdict } from '../../run/verdict.ts';

/** Every way in which a program that builds can fail. */
export const REJECTED: Verdict[] = ['WA', 'PE', 'TLE', 'MLE', 'OLE', 'RE'];

export const ANY_VERDICT: Verdict[] = ['AC', ...REJECTED];

export const ICPC_VERDICT_NAMES = ['AC', 'WA', 'TLE', 'RTE'] as const;
export type IcpcVerdict = (typeof ICPC_VERDICT_NAMES)[number];

/** Ours, by the coarser ones of ICPC. Systems differ on whether too much output is a wrong answer or a crash. */
export const ICPC_VERDICTS: Record<IcpcVerdict, Verdict[]> = {
  AC: ['AC'],
  WA: ['WA', 'PE', 'OLE'],
  TLE: ['TLE'],
  RTE: ['RE', 'MLE', 'OLE'],
};
