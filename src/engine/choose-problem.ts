import { UsageError } from '../base/errors.ts';
import type { Source } from '../language/types.ts';
import { withCasesOf } from '../problem/extend-bundled.ts';
import type { Session } from '../session/session.ts';
import { type Choice, chooseByName } from './choose-by-name.ts';

export { type Choice, chooseByName } from './choose-by-name.ts';
export { chooseBySamples } from './choose-by-samples.ts';

/** The problem that a source names, with the cases beside it that bear its name; or else those cases alone. */
export async function chooseWithoutRunning(
  session: Session,
  path: string,
  source: Pick<Source, 'name' | 'text'>,
): Promise<Choice | undefined> {
  const named = await chooseByName(session, path, source);
  const isSure = named !== undefined && !named.isLoose;
  const beside = await session.catalog.casesBeside(path, isSure);
  if (!beside) return named;
  if (isSure) return { ...named, problem: withCasesOf(named.problem, beside.problem) };
  const { problem, places } = beside;
  const folders = places.map((place) => (place === '.' ? 'its folder' : place));
  return { problem, chosenBy: `the cases in ${folders.join(' and ')}`, casesFrom: places };
}

/** For `catch`: adds a job's own way of doing without a problem to the choices. */
export function offering(flags: string): (error: unknown) => never {
  return (error) => {
    const isAmbiguous = error instanceof UsageError && error.code === 'ambiguous-problem';
    throw isAmbiguous ? new UsageError(error.code, `${error.message}, or ${flags}`) : error;
  };
}
