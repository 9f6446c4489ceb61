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
  origin: 'bundled' | 'workspace' | 'folder' | 'icpc' | 'polygon' | 'testcase-ac';
  /** Holds its files, and is closed to programs. */
  root: string;
  limits: Partial<Limits>;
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
  solutions: DeclaredSolution[];
  /** Where saved cases and the suite's hashes go; only a workspace has such a place. */
  casesFolder?: string;
  /** Takes saved cases in its place, where the next upgrade would replace that folder. */
  savingFolder?: string;
  /** Features of the problem that are not honoured, in sentences. Reports show them. */
  warnings: string[];
}

export type ModulePaths = Partial<Record<'format' | 'random' | 'worst' | 'reference' | 'brute' | 'checker', string>>;

/** A checker, interactor or validator. A `function` checker is `modules.checker`. */
export interface Referee extends SourceRef {
  protocol: ProtocolName | 'function';
  args?: string[];
  /** The problem is pass-fail, so the score files of the Kattis protocol are not read. */
  isUnscored?: boolean;
}

/** What may differ from case to case. */
export interface CaseSettings {
  /** Its worth in a group that sums, where that is not an equal share. */
  points?: number;
  comparison?: Comparison;
  encoding?: string;
  /** Added to the checker's or interactor's arguments, and to each validator's. */
  checkerArgs?: string[];
  validatorArgs?: string[];
}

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
  /** Groups whose cases must all be accepted for this one to score. */
  requires: string[];
}

export interface DeclaredSolution extends SourceRef {
  name: string;
  /** Its overall verdict must be one of these. */
  verdicts: Verdict[];
  /** Where a format says so, every case runs instead: some case must get one of `verdicts`, and all one of these. */
  permitted?: Verdict[];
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
