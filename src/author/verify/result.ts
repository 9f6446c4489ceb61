import type { Verdict } from '../../run/verdict.ts';

export interface Check {
  /** `inputs`, `answers`, `determinism`, `hashes`, `brute force`, or a solution's name. */
  name: string;
  /** `fault`: one of the problem's own programs failed. */
  status: 'passed' | 'failed' | 'skipped' | 'fault';
  message: string;
}

/** How good the suite is. None of it fails a problem. */
export interface Quality {
  /** Such as "n = 1000 (max)". */
  unreachedBounds: string[];
  caughtByOneCase: { solution: string; case: string; verdict: Verdict }[];
  timeLimit?: {
    /** Before language allowances. */
    suggestedMs: number;
    currentMs: number;
    slowestAccepted: { solution: string; cpuMs: number };
    /** `wasStopped`: it would have taken longer still. */
    fastestTooSlow?: { solution: string; cpuMs: number; wasStopped: boolean };
    /** Whether the suggestion leaves a margin on both sides. */
    separates: boolean;
  };
}

export interface ProblemVerification {
  problem: string;
  ok: boolean;
  checks: Check[];
  quality: Quality;
  warnings: string[];
}

export interface VerifyResult {
  schemaVersion: 1;
  ok: boolean;
  problems: ProblemVerification[];
}
