import { naturalOrder } from '../../base/files.ts';
import { remember } from '../../base/memo.ts';
import type { Passed } from '../find/found.ts';
import type { GradebookRow, GradedProblem, GradedSubmission, SkippedFile } from '../result.ts';
import { HANDOUT } from './copies.ts';
import type { Student } from './roster.ts';

export interface Grading {
  problems: GradedProblem[];
  submissions: GradedSubmission[];
  skipped: (SkippedFile & Pick<Passed, 'kind'>)[];
  identical: string[][];
  roster?: Student[];
  /** By a sender's name, the students of the roster whom it may be. */
  namesakes: ReadonlyMap<string, Student[]>;
}

const LISTED = 3;
const COPIED = { reference: 'a copy of the reference', starter: 'a starter file, unchanged' };
const GUESSED = 'guessed to be a starter file';
const CURE_FOR_GUESS = 'name the real one with --starter';

/** A row for everyone on the roster, in its order, then for everyone else who sent something. */
export function gradebookOf(grading: Grading): GradebookRow[] {
  const [sent, skipped] = [byContestant(grading.submissions), byContestant(grading.skipped)];
  const students = new Map(grading.roster?.map((student) => [student.name, student]));
  const senders = new Map(grading.submissions.map(({ path, contestant }) => [path, contestant]));
  const twins = new Map(grading.identical.flatMap((paths) => paths.map((path) => [path, paths])));
  const others = [...sent.keys(), ...skipped.keys()].filter((name) => !HANDOUT.test(name));
  const names = new Set([...students.keys(), ...others.sort(naturalOrder)]);
  const unplaced = [...grading.namesakes]
    .filter(([name]) => names.has(name) && !students.has(name))
    .sort(([a], [b]) => naturalOrder(a, b));

  return [...names].map((contestant) => {
    const own = sent.get(contestant) ?? [];
    const best = bestOf(own);
    const alike = best.flatMap(({ path }) => twins.get(path) ?? []).map((path) => senders.get(path) ?? '');
    const twinNames = [...new Set(alike)].filter((name) => name !== contestant);
    const unused = [
      ...own.flatMap(({ path, copyOf, isCopyGuessed, problem, message }) => {
        if (copyOf) return `${path}: ${isCopyGuessed ? `${GUESSED} (${CURE_FOR_GUESS})` : COPIED[copyOf]}`;
        return problem === null ? `${path}: it does not build: ${message}` : [];
      }),
      ...worthNoting(skipped.get(contestant) ?? [], best.length, grading.problems.length).map(
        ({ path, reason }) => `${path}: ${reason}`,
      ),
    ];
    // Another of their files might have done better, had it been judged.
    const unjudged = own.filter(({ verdict, copyOf }) => verdict === 'JE' && !copyOf);
    const status =
      unjudged.length > 0 ? 'incomplete' : best.length > 0 ? 'graded' : unused.length > 0 ? 'unusable' : 'missing';
    const maybeTheirs = unplaced.flatMap(([name, fits]) => (fits.some((each) => each.name === contestant) ? name : []));
    const notes = [
      maybeTheirs.length > 0
        ? `what ${listed(maybeTheirs, ' or ')} sent may be theirs`
        : status === 'missing' && 'nothing was sent',
      listed(unjudged.map(({ path, message }) => `${path} was not judged: ${message}`)),
      listed(unused),
      twinNames.length > 0 && `identical to ${listed(twinNames, ', ')}`,
      grading.roster && !students.has(contestant) && whyNotOnRoster(grading.namesakes.get(contestant)),
    ];
    return {
      contestant,
      id: students.get(contestant)?.id,
      status,
      score: sum(best, 'score'),
      maxScore: sum(grading.problems, 'maxScore'),
      solved: best.filter(({ verdict }) => verdict === 'AC').length,
      passed: sum(best, 'passed'),
      total: sum(grading.problems, 'total'),
      note: notes.filter(Boolean).join('; '),
      best,
    };
  });
}

export function whyNotCounted({ copyOf = 'starter', isCopyGuessed }: GradedSubmission): string {
  return isCopyGuessed
    ? `${GUESSED}, so it does not count: ${CURE_FOR_GUESS}`
    : `${COPIED[copyOf]}, so it does not count`;
}

function whyNotOnRoster(fitting: readonly Student[] = []): string {
  const names = listed(
    fitting.map(({ name }) => name),
    ', ',
  );
  if (fitting.length > 1) return `fits ${fitting.length} students of the roster: ${names}`;
  return names ? `fits ${names} of the roster, as another sender does` : 'not on the roster';
}

/** What may have been an answer is always noted, any other file while a problem lacks one, and clutter if it is all. */
function worthNoting(skipped: Grading['skipped'], answered: number, problems: number): SkippedFile[] {
  const mayBeAnswer = skipped.filter(({ kind }) => kind === 'unusable');
  const others = skipped.filter(({ kind }) => kind !== 'unusable');
  return [
    ...mayBeAnswer,
    ...others.filter(({ kind }) => answered === 0 || (answered < problems && kind !== 'clutter')),
  ];
}

/** For each problem, the submission that counts. */
function bestOf(submissions: readonly GradedSubmission[]): GradedSubmission[] {
  const best = new Map<string, GradedSubmission>();
  for (const row of submissions) {
    if (row.problem === null || row.copyOf) continue;
    const rival = best.get(row.problem);
    if (!rival || advantage(row, rival) > 0) best.set(row.problem, row);
  }
  return [...best.values()];
}

function advantage(a: GradedSubmission, b: GradedSubmission): number {
  return a.score - b.score || Number(a.verdict === 'AC') - Number(b.verdict === 'AC') || a.passed - b.passed;
}

function byContestant<Row extends { contestant?: string }>(rows: readonly Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) if (row.contestant !== undefined) remember(groups, row.contestant, () => []).push(row);
  return groups;
}

function sum<Field extends string>(rows: readonly Record<Field, number>[], field: Field): number {
  return rows.reduce((total, row) => total + row[field], 0);
}

function listed(items: readonly string[], separator = '; '): string {
  const rest = items.length > LISTED ? ` and ${items.length - LISTED} more` : '';
  return items.slice(0, LISTED).join(separator) + rest;
}
