import { join, resolve } from 'node:path';
import { entriesOf, statOf } from '../base/files.ts';
import type { ProblemConfig } from '../config/schema.ts';
import type { Workspace } from '../config/workspace.ts';
import type { Language } from '../language/types.ts';
import { type FolderCases, readCaseFolder } from './case-folder.ts';
import { PROGRAM_KEYS, readWorkspaceProblem } from './from-workspace.ts';
import type { Problem } from './types.ts';

/** Unless it makes a problem of its own, what a user has under a bundled problem's id only adds to that problem. */
export function onlyExtends({ root, config }: Workspace, id: string): boolean {
  const { url, reference } = config.problems?.[id] ?? {};
  const hasJury = entriesOf(join(root, 'reference', id)).some(({ name }) =>
    /^(solution|checker|interactor)\./.test(name),
  );
  return !(url || reference || hasJury || statOf(join(root, 'generators', id)));
}

/** A bundled problem with the user's settings, and the cases that they saved below `root`. */
export function readExtended(
  bundled: Workspace,
  id: string,
  own: { root: string; settings?: ProblemConfig },
  languages: readonly Language[],
): Problem {
  const settings = { ...bundled.config.problems?.[id], ...own.settings };
  for (const key of PROGRAM_KEYS) if (own.settings?.[key]) settings[key] = resolve(own.root, own.settings[key]);
  const problem = readWorkspaceProblem({ ...bundled, config: { problems: { [id]: settings } } }, id, languages);
  const savingFolder = join(own.root, 'cases', id);
  return withCasesOf({ ...problem, savingFolder }, readCaseFolder(savingFolder));
}

/** A problem with more cases after its own. A name that is taken gets `prefix`. */
export function withCasesOf(problem: Problem, more: FolderCases, prefix = 'own'): Problem {
  const names = new Set(problem.cases.map(({ name }) => name));
  const added = more.cases.map((spec) => (names.has(spec.name) ? { ...spec, name: `${prefix}/${spec.name}` } : spec));
  return { ...problem, cases: [...problem.cases, ...added], warnings: [...problem.warnings, ...more.warnings] };
}
