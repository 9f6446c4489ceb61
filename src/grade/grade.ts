import { UsageError } from '../base/errors.ts';
import { displayPath, naturalOrder } from '../base/files.ts';
import { mapConcurrently } from '../base/lanes.ts';
import { roundMs } from '../base/units.ts';
import type { Problem } from '../problem/types.ts';
import { namedProblem } from '../session/adjust.ts';
import { type Session, withSession } from '../session/session.ts';
import type { Backend } from './backend.ts';
import { Batch, type Graded } from './batch.ts';
import { Contestants, doubtsOnNames } from './contestant.ts';
import { Countdown } from './countdown.ts';
import { type FoundFile, findFiles } from './find.ts';
import { fingerprintOf, identicalAmong } from './gradebook/copies.ts';
import { gradebookOf } from './gradebook/gradebook.ts';
import { Handouts } from './gradebook/handouts.ts';
import { readRoster } from './gradebook/roster.ts';
import { localBackend } from './local.ts';
import type { GradeOptions } from './options.ts';
import { joinPrograms } from './programs.ts';
import { type GradedSubmission, type GradeResult, type SkippedFile, summaryOf, textOfProgram } from './result.ts';
import { Suites } from './suites.ts';

/** What is kept of a judged file: its source and details would fill the memory in a big contest. */
export interface Entry {
  file: FoundFile;
  row: GradedSubmission;
  problem?: Problem;
  fingerprint: string;
}

/** Judges every submission below some paths. A submission that cannot be judged is a JE among the results. */
export function grade(options: GradeOptions): Promise<GradeResult> {
  return withSession(options, (session) => gradeIn(session, options));
}

async function gradeIn(session: Session, options: GradeOptions): Promise<GradeResult> {
  const started = performance.now();
  if (options.perCase && options.failFast)
    throw new UsageError(
      'bad-option',
      '--per-case runs every case, and --fail-fast stops at the first failure: give one',
    );
  const suites = new Suites(session, options, await namedProblem(session, options));
  const roster = options.roster === undefined ? undefined : await readRoster(options.roster, session.encoding);
  const handouts = await Handouts.read(session, options.starters ?? []);
  session.report({ stage: 'finding submissions' });
  const found = await findFiles(session, options, suites.named);
  if (found.files.length + found.passed.length === 0 && !roster)
    throw new UsageError('no-submissions', `there are no files in ${options.paths.join(', ') || 'no paths'}`);
  const contestants = new Contestants(found, options.contestant, roster?.students);
  const { files, passed } = await joinPrograms(session, found, contestants, suites.named, options.entrypoint);
  session.builder.expectsMany = files.length > 1;

  let countdown = new Countdown(files.length, session.report);
  const backend = await openBackend(session, options, () => countdown.left);
  const batch = new Batch(session, options, backend, suites);

  async function entryOf(file: FoundFile, tell: GradeOptions['onSubmission']): Promise<Entry | SkippedFile> {
    const path = displayPath(file.folder ?? file.path);
    if (contestants.nameOf(file) === undefined) return { path, reason: 'its path does not match --contestant' };
    const graded = await batch.grade(file);
    if (typeof graded === 'string')
      return { path, reason: graded, contestant: contestants.senderOf(file, suites.named) };
    const { problem, source, result } = graded;
    const row = rowOf(path, contestants.nameOf(file, problem) ?? '', graded);
    await handouts.check(row, source, problem);
    tell?.(row, result, textOfProgram(source));
    return { file: graded.file, row, problem, fingerprint: fingerprintOf(source) };
  }

  function gradeAll(tell?: GradeOptions['onSubmission']): Promise<(Entry | SkippedFile)[]> {
    countdown = new Countdown(files.length, session.report);
    return mapConcurrently(files, backend.width, async (file) => {
      countdown.show();
      const outcome = await entryOf(file, tell);
      countdown.count(isEntry(outcome) && !outcome.row.reused);
      return outcome;
    });
  }

  try {
    // What would fail every submission alike is better one error than a JE for each.
    const [machineWarnings] = await Promise.all([backend.warnings(), suites.named && suites.of(suites.named)]);
    const hacks =
      options.huntMs === undefined
        ? []
        : await (await import('./hacks.ts')).addHacks(
            session,
            options,
            batch,
            suites,
            (await gradeAll()).filter(isEntry),
          );
    const outcomes = await gradeAll(options.onSubmission);
    const entries = outcomes.filter(isEntry);
    handouts.findStarters(entries);

    const submissions = entries.map(({ row }) => row);
    const graded = new Set(
      [suites.named, ...entries.map(({ problem }) => problem)].filter((each) => each !== undefined),
    );
    const problems = [...graded].map((problem) => suites.describe(problem)).sort((a, b) => naturalOrder(a.id, b.id));
    const skipped = [
      ...passed.map((each) => ({
        path: each.shown,
        reason: each.reason,
        contestant: contestants.senderOf(each, suites.named),
      })),
      ...outcomes.filter((outcome): outcome is SkippedFile => !isEntry(outcome)),
    ];
    const identical = identicalAmong(entries);
    const gradebook = gradebookOf({ problems, submissions, skipped, identical, roster: roster?.students });
    const warnings = [
      ...machineWarnings,
      ...suites.warnings,
      ...found.warnings,
      ...(roster?.warnings ?? []),
      ...contestants.warnings,
      ...(options.contestant === undefined ? doubtsOnNames(submissions.filter(({ copyOf }) => !copyOf)) : []),
      ...(submissions.length === 0 ? ['no file is a submission to a known problem'] : []),
    ];
    const elapsedMs = roundMs(performance.now() - started);
    return { schemaVersion: 1, submissions, skipped, problems, gradebook, identical, hacks, warnings, elapsedMs };
  } finally {
    await backend.close();
  }
}

async function openBackend(session: Session, options: GradeOptions, tasksLeft: () => number): Promise<Backend> {
  if (options.queue === undefined) return localBackend(session, options, tasksLeft);
  const { queueBackend } = await import('./queue/backend.ts');
  return queueBackend(session, options.queue, options.waitMs);
}

function rowOf(path: string, contestant: string, { result, worker, reused, error }: Graded): GradedSubmission {
  return { path, contestant, ...summaryOf(result), worker: worker?.name, reused, error };
}

function isEntry(outcome: Entry | SkippedFile): outcome is Entry {
  return 'row' in outcome;
}
