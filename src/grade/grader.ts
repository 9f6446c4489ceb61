import { asJudgeError, Interrupted, type JudgeError, UsageError } from '../base/errors.ts';
import { displayPath } from '../base/files.ts';
import { remember } from '../base/memo.ts';
import { keyOf } from '../cache/hash.ts';
import { builderSettingsOf } from '../config/workspace.ts';
import { compileFailure } from '../engine/engine.ts';
import type { JudgeResult, SubmissionInfo, SuiteResult } from '../engine/result.ts';
import { maxScoreOf } from '../engine/scoring.ts';
import { infoOf } from '../engine/submission.ts';
import { readSource } from '../language/source.ts';
import type { Source } from '../language/types.ts';
import { doubtsOnSuite } from '../problem/checker-control.ts';
import type { Problem } from '../problem/types.ts';
import { adjustProblem, limitsFor } from '../session/adjust.ts';
import { seedOf } from '../session/options.ts';
import type { Session } from '../session/session.ts';
import { Assigner } from './assign.ts';
import type { ContestantNamer } from './contestant.ts';
import { type Exam, prepareExam } from './exam.ts';
import type { FoundFile } from './find.ts';
import { faultResult, type Marked, type Marker } from './marker.ts';
import type { GradeOptions } from './options.ts';
import { type GradedSubmission, type SkippedFile, summaryOf } from './result.ts';
import { Store } from './store.ts';

interface Graded extends Marked {
  problem?: Problem;
  reused: boolean;
}

interface Stored extends Marked {
  /** What was done to explain its failure. */
  extras: string[];
}

/** Takes one file at a time from its bytes to a row, through the store. */
export class Grader {
  readonly warnings = new Set<string>();
  readonly #session: Session;
  readonly #options: GradeOptions;
  readonly #marker: Marker;
  readonly #named: Problem | undefined;
  readonly #nameContestant: ContestantNamer;
  readonly #assigner: Assigner;
  readonly #store: Store<Stored>;
  readonly #includePaths: readonly string[];
  readonly #exams = new Map<Problem, Promise<Exam>>();

  constructor(
    session: Session,
    options: GradeOptions,
    marker: Marker,
    named: Problem | undefined,
    namer: ContestantNamer,
  ) {
    this.#session = session;
    this.#options = options;
    this.#marker = marker;
    this.#named = named;
    this.#nameContestant = namer;
    this.#assigner = new Assigner(session, options.rejudge);
    this.#store = new Store('grades', options.rejudge);
    this.#includePaths = builderSettingsOf(session.config).includePaths;
  }

  /** What would fail every submission alike is better one error than a JE for each. */
  async prepare(): Promise<void> {
    const [warnings] = await Promise.all([this.#marker.warnings(), this.#named && this.#examOf(this.#named)]);
    for (const warning of warnings) this.warnings.add(warning);
  }

  async grade(file: FoundFile): Promise<GradedSubmission | SkippedFile> {
    if (this.#session.signal?.aborted) throw new Interrupted();
    const path = displayPath(file.path);
    if (this.#nameContestant(file) === undefined) return { path, reason: 'its path does not match --contestant' };
    const source = await this.#read(file);
    if (typeof source === 'string') return { path, reason: source };
    const graded = await this.#judge(file, source);
    if (typeof graded === 'string') return { path, reason: graded };

    const { result, problem, worker, reused } = graded;
    const contestant = this.#nameContestant(file, problem) ?? '';
    const row = { path, contestant, ...summaryOf(result), worker: worker?.name, reused };
    this.#options.onSubmission?.(row, result, source.text);
    return row;
  }

  /** The source, or why the file is none. The whole folder is hidden from programs already, file by file would be slow. */
  async #read({ location, language, isNamed }: FoundFile): Promise<Source | string> {
    try {
      const source = await readSource(
        { path: location, language },
        this.#session.builder.languages,
        this.#includePaths,
      );
      return source.language.id === 'executable' && !isNamed ? 'a compiled program' : source;
    } catch (thrown) {
      const { code, message } = asJudgeError(thrown);
      if (code === 'empty-file') return 'empty';
      return code === 'unknown-language'
        ? 'not in a known language'
        : message.replace(displayPath(location), 'the file');
    }
  }

  /** The result, or why the file is no submission to a known problem. */
  async #judge(file: FoundFile, source: Source): Promise<Graded | string> {
    const info = infoOf(source, displayPath(file.path));
    let problem = this.#named;
    const withoutRuns = (result: SuiteResult): Graded => ({
      result: {
        ...info,
        ...result,
        maxScore: maxScoreOf(problem),
        confined: this.#session.pool.sandbox.enabled,
        elapsedMs: 0,
      },
      problem,
      reused: false,
    });
    try {
      let isGuess = false;
      if (!problem) {
        const assignment = await this.#assigner.assign(file.path, source);
        if (assignment.kind === 'unknown') return assignment.reason;
        if (assignment.kind === 'broken') return withoutRuns(compileFailure(assignment.compileError));
        problem = assignment.problem;
        info.chosenBy = assignment.chosenBy;
        isGuess = assignment.samples?.total === 1;
      }
      info.problem = problem.id;
      const graded = await this.#mark(info, source, await this.#examOf(problem));
      // One sample can be passed by luck, so such a choice stands only if the whole suite bears it out.
      if (!isGuess || graded.result.verdict === 'AC' || graded.result.verdict === 'JE') return { ...graded, problem };
      return `it names no problem; it passes the one sample of ${problem.id}, but not its suite`;
    } catch (thrown) {
      const error = asJudgeError(thrown);
      if (this.#session.signal?.aborted || endsEverything(error)) throw error;
      return withoutRuns(faultResult(error.message));
    }
  }

  async #mark(info: SubmissionInfo, source: Source, exam: Exam): Promise<Graded> {
    const { all = false, failFast = false, shrink = 'never', explain = false } = this.#options;
    const limits = limitsFor(this.#session, exam.open.problem, source.language, this.#options);
    const key = keyOf(await this.#marker.keyOf(source), exam.key, limits, all, failFast);
    const extras = [...(shrink === 'never' ? [] : [`shrink ${shrink}`]), ...(explain ? ['explain'] : [])];
    const stored = this.#store.read(key, source.name);
    if (stored && this.#marker.honours(stored) && hasExtras(stored, extras))
      return { worker: stored.worker, result: placed(stored.result, info, exam), reused: true };

    const { result, worker } = await this.#marker.mark({ info, source, exam, limits });
    if (this.#session.signal?.aborted) throw new Interrupted();
    // The next run may well find the judge mended, and a JE may hide behind an earlier failure.
    if (result.verdict !== 'JE' && !result.cases.some(({ verdict }) => verdict === 'JE'))
      this.#store.write(key, source.name, { result: { ...result, file: '' }, worker, extras });
    return { result: placed(result, info, exam), worker, reused: false };
  }

  #examOf(problem: Problem): Promise<Exam> {
    return remember(this.#exams, problem, async () => {
      const adjusted = problem === this.#named ? problem : adjustProblem(problem, this.#options);
      const exam = await prepareExam(this.#session, this.#session.open(adjusted), seedOf(this.#options));
      // Under a queue, checkers run on the workers only.
      const doubts = this.#options.queue === undefined ? await doubtsOnSuite(exam.open.programs, exam.cases) : [];
      for (const warning of [...exam.warnings, ...doubts]) this.warnings.add(warning);
      return exam;
    });
  }
}

/** A WA or an RE is shrunk and explained, and a TLE only explained. */
function hasExtras({ result, extras }: Stored, wanted: readonly string[]): boolean {
  if (result.verdict === 'TLE') return extras.includes('explain') || !wanted.includes('explain');
  return !['WA', 'RE'].includes(result.verdict) || wanted.every((extra) => extras.includes(extra));
}

/** A result from another time or machine, with the names and paths of this run. */
function placed(result: JudgeResult, info: SubmissionInfo, { cases }: Exam): JudgeResult {
  const test = cases.find(({ name }) => name === result.failure?.case);
  const failure = result.failure && {
    ...result.failure,
    inputPath: test?.inputPath ?? '',
    answerPath: test?.answerPath,
  };
  return { ...result, ...info, chosenBy: info.chosenBy, failure };
}

function endsEverything(error: JudgeError): boolean {
  const isWrongCall = error instanceof UsageError && ['bad-option', 'protection-missing'].includes(error.code);
  return isWrongCall || error instanceof Interrupted || error.code === 'disk-full' || error.code.startsWith('queue-');
}
