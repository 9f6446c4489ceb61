import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '../../base/files.ts';
import { keyOf } from '../../cache/hash.ts';
import { languageNamed } from '../../language/registry.ts';
import { ALLOWANCES_KEYWORD, METADATA } from '../../problem/foreign/icpc/metadata.ts';
import { Package } from '../../problem/foreign/package.ts';
import type { Problem } from '../../problem/types.ts';
import { limitsFor } from '../../session/adjust.ts';
import type { ProblemOptions } from '../../session/options.ts';
import type { Session } from '../../session/session.ts';
import type { ExportTarget } from './target.ts';

export function writeMetadata(target: ExportTarget, session: Session, problem: Problem, options: ProblemOptions): void {
  const anyLanguage = languageNamed(session.builder.languages, 'c');
  const { timeMs, memoryMiB, outputMiB } = limitsFor(session, { ...problem, allowances: false }, anyLanguage, options);
  const hasAllowances = problem.allowances && options.timeLimitMs === undefined;
  if (hasAllowances)
    target.warnings.add('other systems give slow languages no allowance: to set one limit for all, pass --time-limit');
  const kind = problem.groups.length > 0 ? 'scoring' : 'pass-fail';
  const passes = (problem.interactor ?? problem.checker)?.passes;
  const kinds = [kind, ...(problem.interactor ? ['interactive'] : []), ...(passes ? ['multi-pass'] : [])];
  if (problem.grading)
    target.warnings.add("the package scores by plain groups, which may differ from the problem's graders");
  if (problem.files?.input ?? problem.files?.output)
    target.warnings.add('a package has no named input and output files: solutions must use the standard streams');
  target.writeYaml(METADATA, {
    problem_format_version: '2025-09',
    type: kinds.length > 1 ? kinds : kind,
    name: problem.title,
    uuid: uuidOf(problem),
    limits: {
      time_limit: timeMs / 1000,
      // The limit must be a multiple of this, which is otherwise a second.
      time_resolution: timeMs % 1000 === 0 ? undefined : timeMs / 1000,
      memory: Math.ceil(memoryMiB),
      output: Math.ceil(outputMiB),
      validation_passes: passes,
    },
    keywords: hasAllowances ? [ALLOWANCES_KEYWORD] : undefined,
  });
}

export function writeStatement(target: ExportTarget, { origin, root, id, title }: Problem): void {
  const pack = new Package(root, id, id, []);
  const folder = origin === 'icpc' && ['statement', 'problem_statement'].find((name) => pack.find(name));
  if (folder) {
    for (const name of pack.filesAt(folder))
      target.write(`statement${name.slice(folder.length)}`, { path: pack.pathOf(name) });
    return;
  }
  const own = join(root, 'reference', id, 'statement.md');
  const isOwn = origin === 'workspace' || origin === 'bundled';
  const path = isOwn ? statOf(own) && own : pack.find('description.md');
  if (!path) target.warnings.add('there is no statement to export: write one in statement/problem.en.md');
  // The format takes the title from problem.yaml.
  const text = path ? readFileSync(path, 'utf8').replace(/^\uFEFF?# .*\s+/, '') : `${title}\n`;
  target.write('statement/problem.en.md', text);
}

/** Derived from the problem, so that a later export is known as the same one. Version 8 is for such ids. */
function uuidOf({ id, title }: Problem): string {
  return keyOf(id, title).replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-8$3-8$4-');
}
