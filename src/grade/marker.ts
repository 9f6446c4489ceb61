import { keyOf } from '../cache/hash.ts';
import { judgeSubmission } from '../engine/engine.ts';
import type { JudgeResult, SuiteResult } from '../engine/result.ts';
import type { Submission } from '../engine/submission.ts';
import { withExplanation } from '../explain/explain.ts';
import type { Source } from '../language/types.ts';
import type { Session } from '../session/session.ts';
import type { Exam } from './exam.ts';
import type { GradeOptions } from './options.ts';

/** A submission, and the built suite of its problem. */
export interface Paper extends Omit<Submission, 'open'> {
  exam: Exam;
}

export interface Marked {
  result: JudgeResult;
  /** Under a queue: who judged it, and a stamp of the toolchain that it used. */
  worker?: { name: string; toolchain: string };
}

/** Where papers are judged: on this machine, or by a queue's workers. */
export interface Marker {
  /** How many papers it wants under way at once. */
  readonly width: number;
  /** Changes with the source, and with what would build and run it. */
  keyOf(source: Source): Promise<string>;
  /** Whether a stored result still stands, where the key cannot tell. */
  honours(stored: Marked): boolean;
  mark(paper: Paper): Promise<Marked>;
  warnings(): Promise<string[]>;
  close(): Promise<void>;
}

type MarkOptions = Pick<GradeOptions, 'all' | 'failFast' | 'shrink' | 'explain'>;

export class LocalMarker implements Marker {
  readonly width: number;
  readonly #session: Session;
  readonly #options: MarkOptions;
  readonly #papersLeft: () => number;

  constructor(session: Session, options: MarkOptions, papersLeft: () => number) {
    // More papers than runners, so that a runner has work while the judge reads and compares.
    this.width = Math.ceil(1.5 * session.pool.jobs);
    this.#session = session;
    this.#options = options;
    this.#papersLeft = papersLeft;
  }

  keyOf(source: Source): Promise<string> {
    return localKey(this.#session, source);
  }

  honours(): boolean {
    return true;
  }

  async mark(paper: Paper): Promise<Marked> {
    const lanes = Math.ceil(this.#session.pool.jobs / Math.max(1, this.#papersLeft()));
    return { result: await markHere(this.#session, paper, this.#options, lanes) };
  }

  async warnings(): Promise<string[]> {
    return (await this.#session.pool.info()).warnings;
  }

  async close(): Promise<void> {}
}

export async function localKey({ builder, config, pool }: Session, source: Source): Promise<string> {
  return keyOf(await builder.keyOf(source), config.languages?.[source.language.id], pool.sandbox);
}

/** Builds and runs a paper on this machine, `lanes` cases at a time. */
export async function markHere(session: Session, paper: Paper, options: MarkOptions, lanes = 1): Promise<JudgeResult> {
  const { open, cases } = paper.exam;
  const { all, failFast, shrink = 'never', explain } = options;
  const { result, submission } = await judgeSubmission(session, { ...paper, open }, () => cases, {
    all,
    failFast,
    lanes,
  });
  return submission ? withExplanation(submission, result, { shrink, explain }, 1) : result;
}

/** A JE that came before any run. */
export function faultResult(cause: string): SuiteResult {
  return { verdict: 'JE', cases: [], score: 0, maxScore: 100, groups: [], warnings: [cause] };
}
