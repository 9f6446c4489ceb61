import type { MistakeKind } from '../../language/syntax/syntax.ts';
import type { KeptInput } from '../../problem/kept-cases.ts';

export interface HardenResult {
  schemaVersion: 1;
  problem: string;
  seed: string | number;
  /** How many wrong programs were tried: the declared ones, and accepted ones with a mistake made in them. */
  mutants: number;
  /** How many of them the suite rejects: as it was, and with `added`. */
  killedBefore: number;
  killedAfter: number;
  added: AddedCase[];
  /** Those that pass all the same. A mistake may be harmless, and then no input can catch it. */
  survivors: Survivor[];
  /** Mistakes that there was no time for. A second run goes on with them. */
  untried: number;
  interrupted: boolean;
  warnings: string[];
  elapsedMs: number;
}

export interface AddedCase extends KeptInput {
  name: string;
  bytes: number;
  /** What it rejects that the suite let through. */
  catches: MutantInfo[];
}

export interface MutantInfo {
  /** The solution, by its name in the problem. */
  file: string;
  kind: MistakeKind | 'declared';
  /** Null for a solution that is declared wrong. */
  line: number | null;
  column: number | null;
  /** Such as `i < n → i <= n`, or `declared WA`. */
  change: string;
}

export interface Survivor extends MutantInfo {
  sourceLine?: string;
  /** How long the hunt against it lasted. */
  huntMs: number;
}
