import { UsageError } from '../base/errors.ts';
import { hashContent, keyOf } from '../cache/hash.ts';
import type { OpenProblem } from '../inputs/open-problem.ts';
import type { Source } from '../language/types.ts';
import { bundleModules } from '../problem/modules/bundle.ts';
import type { ProblemPrograms } from '../problem/programs.ts';
import type { Referee, TestCase } from '../problem/types.ts';
import type { Session } from '../session/session.ts';
import { buildSuite } from '../suite/suite.ts';
import { withTalkAnswers } from './talk-answers.ts';

/** A problem with its suite built, ready for any number of submissions. */
export interface Exam {
  open: OpenProblem;
  cases: HashedCase[];
  /** Changes with anything of the problem's, except its limits, that could change a result. */
  key: string;
  warnings: string[];
}

export interface HashedCase extends TestCase {
  inputHash: string;
  answerHash?: string;
}

export async function prepareExam(session: Session, open: OpenProblem, seed: string | undefined): Promise<Exam> {
  const { programs } = open;
  const suite = await buildSuite(open, {
    seed,
    onProgress: (done, total) => session.report({ stage: `generating cases of ${programs.problem.id}`, done, total }),
  });
  const hashed = suite.cases.map((test): HashedCase => {
    const known = test.kind === 'random' || test.kind === 'worst' ? suite.hashes[test.name] : undefined;
    return {
      ...test,
      inputHash: known?.input || hashContent({ path: test.inputPath }),
      answerHash: known?.answer || (test.answerPath && hashContent({ path: test.answerPath })),
    };
  });
  const cases = await withTalkAnswers(programs, hashed);
  const contents = cases.map((test) => ({ ...test, inputPath: '', answerPath: '', referenceMs: 0 }));
  const key = keyOf(contents, programs.problem.groups, await checkingKey(programs));
  return { open, cases, key, warnings: suite.warnings };
}

/** Changes with the way in which outputs are checked. */
export async function checkingKey(programs: ProblemPrograms): Promise<string> {
  const { comparison, checker, interactor } = programs.problem;
  return keyOf(comparison, await refereeKey(programs, checker), await refereeKey(programs, interactor));
}

export function sourceKey({ language, bytes, companions }: Source): string {
  const others = Object.entries(companions).map(([name, content]) => [name, hashContent(content)]);
  return keyOf(language.id, hashContent(bytes), others);
}

async function refereeKey(programs: ProblemPrograms, referee: Referee | undefined): Promise<unknown> {
  if (!referee) return null;
  if (referee.protocol === 'function') return (await bundleModules({ checker: referee.path })).key;
  const source = await programs.read(referee);
  // Under a queue, only the workers need its compiler.
  const program = await programs.keyOf(referee).catch((error: unknown) => {
    if (error instanceof UsageError && error.code === 'missing-toolchain') return sourceKey(source);
    throw error;
  });
  return [referee.protocol, referee.args, referee.isUnscored, program];
}
