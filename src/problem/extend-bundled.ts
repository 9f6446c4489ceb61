import { join, resolve } from 'node:path';
import { statOf } from '../base/files.ts';
import type { ProblemConfig } from '../config/schema.ts';
import type { Workspace } from '../config/workspace.ts';
import type { Language } from '../language/types.ts';
import { readCaseFolder } from './case-folder.ts';
import { PROGRAM_KEYS, readWorkspaceProblem } from './from-workspace.ts';
import type { Problem } from './types.ts';

/** With no programs or samples of its own, what a user has under a bundled problem's id only adds to that problem. */
export function onlyExtends(root: string, id: string): boolean {
  const hasPrograms = ['reference', 'generators'].some((kind) => statOf(join(root, kind, id)));
  return !hasPrograms && !readCaseFolder(join(root, 'cases', id)).cases.some(({ sample }) => sample);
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
  const saved = readCaseFolder(savingFolder);
  const names = new Set(problem.cases.map(({ name }) => name));
  const added = saved.cases.map((spec) => (names.has(spec.name) ? { ...spec, name: `own/${spec.name}` } : spec));
  return {
    ...problem,
    savingFolder,
    cases: [...problem.cases, ...added],
    warnings: [...problem.warnings, ...saved.warnings],
  };
}
