import { UsageError } from '../base/errors.ts';
import { mapConcurrently } from '../base/lanes.ts';
import { roundMs } from '../base/units.ts';
import { namedProblem } from '../session/adjust.ts';
import { type Session, withSession } from '../session/session.ts';
import { contestantNamer, doubtsOnNames } from './contestant.ts';
import { Countdown } from './countdown.ts';
import { findFiles } from './find.ts';
import { Grader } from './grader.ts';
import { LocalMarker, type Marker } from './marker.ts';
import type { GradeOptions } from './options.ts';
import type { GradedSubmission, GradeResult, SkippedFile } from './result.ts';

/** Judges every submission below some paths. A submission that cannot be judged is a JE among the results. */
export function grade(options: GradeOptions): Promise<GradeResult> {
  return withSession(options, (session) => gradeIn(session, options));
}

async function gradeIn(session: Session, options: GradeOptions): Promise<GradeResult> {
  const started = performance.now();
  const named = await namedProblem(session, options);
  session.report({ stage: 'finding submissions' });
  const { files, skipped } = await findFiles(session, options, named);
  if (files.length + skipped.length === 0)
    throw new UsageError('no-submissions', `there are no files in ${options.paths.join(', ') || 'no paths'}`);
  const nameContestant = contestantNamer(files, options.contestant);
  session.builder.expectsMany = files.length > 1;

  const countdown = new Countdown(files.length, session.report);
  const marker = await openMarker(session, options, countdown);
  try {
    const grader = new Grader(session, options, marker, named, nameContestant);
    await grader.prepare();
    const outcomes = await mapConcurrently(files, marker.width, async (file) => {
      countdown.show();
      const outcome = await grader.grade(file);
      countdown.count(isGraded(outcome) && !outcome.reused);
      return outcome;
    });
    const submissions = outcomes.filter(isGraded);
    return {
      schemaVersion: 1,
      submissions,
      skipped: [...skipped, ...outcomes.filter((outcome): outcome is SkippedFile => !isGraded(outcome))],
      warnings: [
        ...grader.warnings,
        ...(options.contestant === undefined ? doubtsOnNames(submissions) : []),
        ...(submissions.length === 0 ? ['no file is a submission to a known problem'] : []),
      ],
      elapsedMs: roundMs(performance.now() - started),
    };
  } finally {
    await marker.close();
  }
}

async function openMarker(session: Session, options: GradeOptions, countdown: Countdown): Promise<Marker> {
  if (options.queue === undefined) return new LocalMarker(session, options, () => countdown.left);
  const { openDispatcher } = await import('./queue/dispatcher.ts');
  return openDispatcher(session, options.queue, options);
}

function isGraded(outcome: GradedSubmission | SkippedFile): outcome is GradedSubmission {
  return 'verdict' in outcome;
}
