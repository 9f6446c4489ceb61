import { UsageError } from '../base/errors.ts';
import { hashContent, keyOf } from '../cache/hash.ts';
import type { Source } from '../language/types.ts';
import type { Jury } from '../problem/jury.ts';
import { bundleModules } from '../problem/modules/bundle.ts';
import { buildSuite } from '../problem/suite.ts';
import type { Referee, TestCase } from '../problem/types.ts';
import type { Session } from '../session/session.ts';
import { withTalkAnswers } from './talk-answers.ts';

/** A problem with its suite built, ready for any number of submissions. */
export interface Exam {
  jury: Jury;
  cases: HashedCase[];
  /** Changes with anything of the problem's, except its limits, that could change a result. */
  key: string;
  warnings: string[];
}

export interface HashedCase extends TestCase {
  inputHash: string;
  answerHash?: string;
}

export async function prepareExam(session: Session, jury: Jury, seed: string | undefined): Promise<Exam> {
  const suite = await buildSuite(jury, {
    seed,
    onProgress: (done, total) => session.report({ stage: `generating cases of ${jury.problem.id}`, done, total }),
  });
  const hashed = suite.cases.map((test): HashedCase => {
    const known = test.kind === 'random' || test.kind === 'worst' ? suite.hashes[test.name] : undefined;
    return {
      ...test,
      inputHash: known?.input || hashContent({ path: test.inputPath }),
      answerHash: known?.answer || (test.answerPath && hashContent({ path: test.answerPath })),
    };
  });
  const cases = await withTalkAnswers(jury, hashed);
  const contents = cases.map((test) => ({ ...test, inputPath: '', answerPath: '', referenceMs: 0 }));
  const key = keyOf(contents, jury.problem.groups, await checkingKey(jury));
  return { jury, cases, key, warnings: suite.warnings };
}

/** Changes with the way in which outputs are checked. */
export async function checkingKey(jury: Jury): Promise<string> {
  const { comparison, checker, interactor } = jury.problem;
  return keyOf(comparison, await refereeKey(jury, checker), await refereeKey(jury, interactor));
}

export function sourceKey({ language, bytes, companions }: Source): string {
  const others = Object.entries(companions).map(([name, content]) => [name, hashContent(content)]);
  return keyOf(language.id, hashContent(bytes), others);
}

async function refereeKey({ builder }: Jury, referee: Referee | undefined): Promise<unknown> {
  if (!referee) return null;
  if (referee.protocol === 'function') return (await bundleModules({ checker: referee.path })).key;
  const source = await builder.read(referee);
  // Under a queue, only the workers need its compiler.
  const program = await builder.keyOf(source).catch((error: unknown) => {
    if (error instanceof UsageError && error.code === 'missing-toolchain') return sourceKey(source);
    throw error;
  });
  return [referee.protocol, referee.args, referee.isUnscored, program];
}
