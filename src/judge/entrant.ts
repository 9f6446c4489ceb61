import { UsageError } from '../base/errors.ts';
import { displayPath, statOf, userPath } from '../base/files.ts';
import type { Source } from '../language/types.ts';
import type { Problem } from '../problem/types.ts';
import { adjustProblem, limitsFor, namedProblem } from '../session/adjust.ts';
import type { SubmissionOptions } from '../session/options.ts';
import type { Session } from '../session/session.ts';
import { chooseByName, chooseBySamples } from './choose-problem.ts';
import { Examiner } from './examiner.ts';

/** The fields that the results of all one-submission jobs share. */
export interface SubmissionInfo {
  schemaVersion: 1;
  file: string;
  /** Null if there is none, or if the source does not build and nothing else tells which it is for. */
  problem: string | null;
  /** How the problem was chosen, unless an option named it. */
  chosenBy?: string;
  language: string;
  languageName: string;
}

export type Entrant = { info: SubmissionInfo; source: Source } & (
  | { examiner: Examiner; compileError?: undefined }
  | { examiner?: undefined; compileError: string }
);

/** Reads and builds a submission, and settles its problem and limits. `given` stands in for the options' problem, and `amend` has the last word on it. */
export async function enter(
  session: Session,
  options: SubmissionOptions,
  given?: Problem,
  amend = (problem: Problem): Problem => problem,
): Promise<Entrant> {
  const path = userPath(options.file);
  if (statOf(path)?.isDirectory()) {
    throw new UsageError(
      'not-a-file',
      `${displayPath(path)} is a folder: name one program, or grade them all with judge grade`,
    );
  }
  const source = await session.builder.read({ path, language: options.language });
  const named = given ?? (await namedProblem(session, options));
  let choice = named ? undefined : await chooseByName(session, path, source);

  session.report({ stage: 'building', detail: source.name });
  const build = await session.builder.build(source);
  if (build.ok && !named && !choice) {
    session.report({ stage: 'finding the problem' });
    choice = await chooseBySamples(session, build.program);
  }
  const chosen = named ?? (choice && adjustProblem(choice.problem, options));
  const problem = chosen && amend(chosen);
  const { id: language, name: languageName } = source.language;
  const info = {
    schemaVersion: 1,
    file: displayPath(path),
    problem: problem?.id ?? null,
    chosenBy: choice?.chosenBy,
    language,
    languageName,
  } as const;
  if (!build.ok || !problem) return { info, source, compileError: build.ok ? '' : build.message };
  return {
    info,
    source,
    examiner: new Examiner(
      session.juryOf(problem),
      build.program,
      limitsFor(session, problem, source.language, options),
    ),
  };
}

export function seedOf({ seed }: { seed?: string | number }): string | undefined {
  return seed === undefined ? undefined : String(seed);
}
