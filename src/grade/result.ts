import type { JudgeResult } from '../engine/result.ts';
import type { Verdict } from '../run/verdict.ts';

export interface GradeResult {
  schemaVersion: 1;
  /** In the order of their paths, whichever was judged first. */
  submissions: GradedSubmission[];
  skipped: SkippedFile[];
  warnings: string[];
  elapsedMs: number;
}

export interface GradedSubmission {
  /** A file in a zip is `ARCHIVE.zip/NAME`. */
  path: string;
  contestant: string;
  /** Null if the source does not build and nothing else tells which it is for. */
  problem: string | null;
  language: string;
  verdict: Verdict;
  score: number;
  maxScore: number;
  /** One line on the first failure; empty for AC. */
  message: string;
  passed: number;
  total: number;
  slowestMs: number;
  /** Null if the runner cannot measure it. */
  peakKiB: number | null;
  /** Who judged it, under a queue. */
  worker?: string;
  /** The result was stored, and nothing ran. */
  reused: boolean;
}

export interface SkippedFile {
  path: string;
  reason: string;
}

type Summary = Omit<GradedSubmission, 'path' | 'contestant' | 'worker' | 'reused'>;

const MESSAGE_LENGTH = 300;

export function summaryOf(result: JudgeResult): Summary {
  const { problem, language, verdict, score, maxScore, cases } = result;
  const peaks = cases.flatMap(({ peakKiB }) => peakKiB || []);
  return {
    problem,
    language,
    verdict,
    score,
    maxScore,
    message: oneLine(causeOf(result)),
    passed: cases.filter((each) => each.verdict === 'AC').length,
    total: cases.length,
    slowestMs: cases.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0),
    peakKiB: peaks.length > 0 ? peaks.reduce((a, b) => Math.max(a, b)) : null,
  };
}

function causeOf({ verdict, failure, compileError, warnings }: JudgeResult): string {
  if (failure) return `${failure.case}: ${failure.message}`;
  if (compileError) return /^.*(error|\(U\+[\dA-F]{4}\)).*$/im.exec(compileError)?.[0] ?? compileError;
  return verdict === 'JE' ? (warnings.at(-1) ?? '') : '';
}

/** Copied through a buffer, since a slice of a string keeps the whole compiler's message alive. */
function oneLine(text: string): string {
  return Buffer.from(text.trim().replace(/\s+/g, ' ').slice(0, MESSAGE_LENGTH)).toString();
}
