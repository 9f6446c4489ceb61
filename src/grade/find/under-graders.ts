import { posix } from 'node:path';
import { type Grader, givingWay, nameNeeded } from '../../language/source/grader.ts';
import type { Language } from '../../language/types.ts';
import type { Member } from './found.ts';

export interface Roles {
  /** The problem's own files take their place. */
  replaced: Member[];
  /** They have the name that a grader asks for. */
  needed: Member[];
  /** They may look like a start, but the grader is that. */
  trials: Member[];
}

/** What the graders of their problems make of a student's files in one language, by the rules of a single run. */
export async function rolesUnderGraders(
  language: Language,
  texts: ReadonlyMap<Member, string>,
  graderOf: (problem: string, language: Language) => Promise<Grader | undefined>,
): Promise<Roles> {
  const roles: Roles = { replaced: [], needed: [], trials: [] };
  for (const problem of new Set([...texts.keys()].flatMap((member) => member.problem ?? []))) {
    const grader = await graderOf(problem, language);
    if (!grader) continue;
    const isTwin = ({ name }: Member): boolean => posix.basename(name) in grader.files;
    const own = [...texts.keys()].filter((each) => (each.problem ? each.problem === problem : isTwin(each)));
    const sources = own.filter((each) => each.language === language);
    const gone = givingWay(grader, new Map(own.map((each) => [each.name, texts.get(each) ?? ''])), (name) =>
      sources.some((each) => each.name === name),
    );
    roles.replaced.push(
      ...own.filter((each) => gone.includes(each.name) && (!each.language || sources.includes(each))),
    );
    if (grader.driver === undefined) continue;
    const needed = sources.filter(({ name }) => !gone.includes(name) && nameNeeded(grader, name));
    roles.needed.push(...needed);
    if (needed.length > 0 || language.hasMain) roles.trials.push(...sources);
  }
  return roles;
}
