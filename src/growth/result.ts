import type { SubmissionInfo } from '../engine/result.ts';
import type { Limits } from '../run/types.ts';
import type { Verdict } from '../run/verdict.ts';
import type { Point, Shape } from './fit.ts';

export interface GrowthResult extends SubmissionInfo {
  /** Null if nothing could be timed: see `failure`. */
  shape: Shape | null;
  /** Time grows like size^exponent. Null where no power describes it. */
  exponent: number | null;
  /** The exponent is likely within this much of the slope over the sizes that were timed. */
  margin: number | null;
  referenceExponent: number | null;
  /** CPU time at the family's largest size: measured if the last point is there, and otherwise projected. */
  projectedMs: number | null;
  /** Cold runs, start-up included. */
  points: Point[];
  startupMs: number | null;
  /** The generator whose inputs cost the submission most. */
  family?: { name: string; sizeName: string; maxSize: number; compared: number };
  /** The runs with the JIT compiler off, if the exponent comes from those. */
  interpretedPoints?: Point[];
  /** For CE, the message is the compiler's. */
  failure?: { verdict: Verdict; message: string };
  limits?: Limits;
  warnings: string[];
  elapsedMs: number;
}

export type Findings = Omit<GrowthResult, keyof SubmissionInfo | 'limits' | 'elapsedMs'>;

export function unmeasured(failure: GrowthResult['failure']): Findings {
  const unknown = { exponent: null, margin: null, referenceExponent: null, projectedMs: null, startupMs: null };
  return { shape: null, ...unknown, points: [], failure, warnings: [] };
}
