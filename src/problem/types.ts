import type { Content } from '../base/content.ts';
import type { Comparison } from '../check/comparison.ts';
import type { ProtocolName } from '../check/protocols.ts';
import type { AddedFiles, SourceRef } from '../language/types.ts';
import type { Limits } from '../run/types.ts';
import type { Verdict } from '../run/verdict.ts';
import type { Description } from './description.ts';

/** A problem from any origin. It is plain data: paths and settings, nothing built or run. */
export interface Problem {
  id: string;
  title: string;
  aliases: string[];
  origin: 'bundled' | 'workspace' | 'folder' | 'icpc' | 'polygon' | 'testcase-ac' | 'cms' | 'library-checker';
  /** Holds its files, and is closed to programs. */
  root: string;
  limits: Partial<Limits>;
  /** How its time limit follows from its solutions, if `limits` has none; and then, what it came from. */
  timeRule?: TimeRule;
  timeLimitBasis?: string;
  /** False where the problem's limits are the same for every language. */
  allowances: boolean;
  comparison: Comparison;
  /** Of its files that are not UTF-8. Each stored case has it too. */
  encoding?: string;
  /** Where its site uses named files in place of standard input and output. */
  files?: { input?: string; output?: string };
  checker?: Referee;
  interactor?: Referee;
  validators: Referee[];
  reference?: SourceRef;
  /** The reference was named by the caller, and may be a brute force that only answers small inputs. */
  isReferenceGiven?: boolean;
  brute?: SourceRef;
  /** Built with every solution, such as a grader that calls the contestant's function. */
  added?: AddedFiles;
  /** Stands in for `modules.format`. */
  description?: Description;
  /** Programs that print an input for the seed in their first argument. */
  generators: SourceRef[];
  /** The user's own TypeScript, which runs in a thread of its own. A foreign problem has none. */
  modules: ModulePaths;
  cases: CaseSpec[];
  /** The suite is `cases` alone, though generators are there for other jobs. */
  onlyStored?: boolean;
  /** It consists of options alone. */
  isUnnamed?: boolean;
  /** Options have changed where its inputs or answers come from. */
  isAltered?: boolean;
  groups: Group[];
  /** In a legacy ICPC package this decides the score, and `groups` only shows it. `scorer` is its custom grader. */
  grading?: GradedFolder;
  scorer?: SourceRef;
  solutions: DeclaredSolution[];
  validatorTests?: ValidatorTest[];
  /** The SHA-256 that its package records for `CASE.in` and `CASE.out`. */
  recordedHashes?: Record<string, string>;
  /** Where saved cases and the suite's hashes go; only a workspace has such a place. */
  casesFolder?: string;
  /** Takes saved cases in its place, where the next upgrade would replace that folder. */
  savingFolder?: string;
  /** Features of the problem that are not honoured, in sentences. Reports show them. */
  warnings: string[];
  /** Those that only `verify` shows, since no submission's result depends on them. */
  verifyWarnings?: string[];
}

export type ModulePaths = Partial<Record<'format' | 'random' | 'worst' | 'reference' | 'brute' | 'checker', string>>;

/** A checker, interactor or validator. A `function` checker is `modules.checker`. */
export interface Referee extends SourceRef {
  protocol: ProtocolName | 'function';
  args?: string[];
  /** The problem is pass-fail, so the score files of the Kattis protocol are not read. */
  isUnscored?: boolean;
  /** testlib's `points N` is a percentage. */
  pointsArePercent?: boolean;
  /** The most passes of a multi-pass problem. */
  passes?: number;
  /** It starts among the submitted files. */
  seesSubmission?: boolean;
  /** It gets the output and the answer with no white space at the ends of lines, and no last line break. */
  wantsTrimmed?: boolean;
}

/** What may differ from case to case. */
export interface CaseSettings {
  /** Its worth in a group that sums, where that is not an equal share. */
  points?: number;
  comparison?: Comparison;
  encoding?: string;
  /** Added to the checker's or interactor's arguments, and to each validator's. */
  checkerArgs?: string[];
  validatorArgs?: ValidatorArgs;
  /** An earlier case with the same files and checking, whose result stands for this one. */
  sameAs?: string;
}

/** For every validator, or by a validator's name. */
export type ValidatorArgs = string[] | Record<string, string[]>;

export interface CaseSpec extends CaseSettings {
  name: string;
  sample: boolean;
  input: { path: string } | { generator: SourceRef; args: string[] } | 'empty';
  /** Without it, the reference answers. */
  answerPath?: string;
}

export interface Group {
  name: string;
  points: number;
  /** `all`: all or nothing. `sum`: each case earns its share. `min`: the worst case decides. */
  scoring: 'all' | 'sum' | 'min';
  /** Case names; `*` stands for anything. A case may be in several groups. */
  cases: string[];
  /** Further limits on the input. Then `cases` names only stored cases, and if it is empty, all that fit count. */
  input?: string;
  /** Groups whose cases must all be accepted for this one to score. */
  requires: string[];
}

/** A folder of cases, as the graders of the legacy ICPC format see it. */
export interface GradedFolder {
  name: string;
  /** Subfolders and names of cases, in judging order. */
  parts: (GradedFolder | string)[];
  /** For the default grader, or for the problem's `scorer`. */
  flags: string[];
  isCustom: boolean;
  stopsAtRejection: boolean;
  acceptScore: number;
  rejectScore: number;
  maxScore?: number;
}

/** The limit is the slowest time among `timed`, times `aboveAccepted`, rounded up to a step. */
export interface TimeRule {
  aboveAccepted: number;
  /** A solution that is too slow should take this many times the limit. */
  belowTooSlow: number;
  stepMs: number;
  timed: { solution: string; cases: CaseSpec[] }[];
}

/** An input that the validators must reject, or an output that the checker must reject or accept. */
export interface ValidatorTest extends CaseSettings {
  name: string;
  isValid: boolean;
  inputPath: string;
  output?: { path: string; answerPath: string };
}

export interface DeclaredSolution extends SourceRef {
  name: string;
  /** Its overall verdict must be one of these. */
  verdicts: Verdict[];
  /** Where a format says so, every case runs instead: some case must get one of `verdicts`, and all one of these. */
  permitted?: Verdict[];
  score?: ScoreRange;
  /** It must score, and less than in full. */
  isPartial?: boolean;
  expectations?: Expectation[];
  /** Why its declaration cannot be read. */
  flaw?: string;
}

export interface ScoreRange {
  min: number;
  max: number;
}

/** What a solution must get on some of the cases: all one of `permitted`, and some one of `required` and the `message`. */
export interface Expectation {
  /** For messages. With `score`, it is the name of a group. */
  where?: string;
  cases: string[];
  permitted?: Verdict[];
  required?: Verdict[];
  message?: string;
  score?: ScoreRange;
}

/** A case of a built suite. */
export interface TestCase extends CaseSettings {
  name: string;
  kind: 'sample' | 'stored' | 'random' | 'worst';
  inputPath: string;
  /** An interactive problem may have none. Any other case without one is run, and its output not compared. */
  answerPath?: string;
  /** Saved by a person, and so perhaps with CRLF, a BOM or UTF-16. */
  needsCleaning: boolean;
  /** How long the reference took when the suite was built. */
  referenceMs?: number;
  /** The groups with an `input` that it is in. */
  groups?: string[];
  /** Made from a description that was learned. */
  isLearned?: boolean;
  /** Whether it reaches the largest size allowed, where that is known. */
  isFullSize?: boolean;
}

/** A case ready to run. */
export interface ReadyCase extends CaseSettings {
  input: Content;
  answer: Content;
  /** Nothing could answer it, so `answer` is empty. */
  isUnanswered?: boolean;
  /** For the working folder of its checker or interactor. */
  refereeFiles?: Record<string, Content>;
  /** Counted from 1, in a multi-pass problem. */
  pass?: number;
}

/** The parts of a problem that most origins leave empty. */
export function blankProblem(id: string, origin: Problem['origin'], root: string): Problem {
  return {
    id,
    title: id,
    aliases: [],
    origin,
    root,
    limits: {},
    allowances: true,
    comparison: { spacing: 'any' },
    validators: [],
    generators: [],
    modules: {},
    cases: [],
    groups: [],
    solutions: [],
    warnings: [],
  };
}

/** The file of a case whose input is stored. */
export function inputPathOf({ input }: CaseSpec): string | undefined {
  return typeof input === 'object' && 'path' in input ? input.path : undefined;
}

/** How a new input is checked: like the named case, or else like the last one, whose group is usually the widest. */
export function settingsLike({ cases }: Problem, name?: string): CaseSettings {
  const { comparison, checkerArgs, validatorArgs } = cases.find((spec) => spec.name === name) ?? cases.at(-1) ?? {};
  return { comparison, checkerArgs, validatorArgs };
}
