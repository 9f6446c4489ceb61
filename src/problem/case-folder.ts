import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { CEILINGS } from '../base/ceilings.ts';
import { UsageError } from '../base/errors.ts';
import { displayPath, entriesOf, naturalOrder, statOf } from '../base/files.ts';
import { plural } from '../base/units.ts';
import type { CaseSpec } from './types.ts';

/** Windows hides extensions, so Notepad's `1.in` is often `1.in.txt`. */
const CASE_FILE = /^(.+)\.(in|out|ans)(\.txt)?$/i;

/** The `NAME.in` files below a folder, each with its `NAME.out` or `NAME.ans`; samples first, in natural order. */
export function readCaseFolder(folder: string): { cases: CaseSpec[]; warnings: string[] } {
  const inputs = new Map<string, string>();
  const answers = new Map<string, string>();
  for (const file of namesBelow(folder)) {
    const [, stem, extension = ''] = CASE_FILE.exec(file) ?? [];
    if (stem === undefined) continue;
    const name = stem.normalize('NFC');
    const kind = extension.toLowerCase();
    const other = kind === 'in' && inputs.get(name);
    if (other)
      throw new UsageError(
        'bad-cases',
        `${displayPath(other)} and ${file} are both the input of case ${name}: rename one`,
      );
    // Where both exist, .out is usually some program's output and .ans the answer.
    if (kind !== 'out' || !answers.has(name)) (kind === 'in' ? inputs : answers).set(name, `${folder}/${file}`);
  }
  refuseTooManyCases(inputs.size, folder);

  const cases = [...inputs].map(([name, path]) => ({
    name,
    sample: /(^|\/)(sample|example)/i.test(name),
    input: { path },
    answerPath: answers.get(name),
  }));
  cases.sort((a, b) => Number(b.sample) - Number(a.sample) || naturalOrder(a.name, b.name));
  const strays = [...answers].filter(([name]) => !inputs.has(name));
  return {
    cases,
    warnings: strays
      .slice(0, 3)
      .map(([name, path]) => `${displayPath(path)} is not used: there is no ${displayPath(join(folder, name))}.in`),
  };
}

/** Follows links to folders, and keeps a link that leads nowhere, so that no case goes missing unnoticed. */
function namesBelow(folder: string, above: readonly string[] = []): string[] {
  const entries = entriesOf(folder);
  const real = entries.length > 0 && realpathSync.native(folder);
  if (!real || above.includes(real)) return [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    const isFolder = entry.isSymbolicLink() ? statOf(path)?.isDirectory() : entry.isDirectory();
    if (isFolder) return namesBelow(path, [...above, real]).map((name) => `${entry.name}/${name}`);
    return entry.isFile() || entry.isSymbolicLink() ? [entry.name] : [];
  });
}

export function refuseTooManyCases(count: number, folder: string): void {
  if (count <= CEILINGS.cases) return;
  throw new UsageError(
    'too-large',
    `${displayPath(folder)} has ${plural(count, 'case')}: a problem may have ${plural(CEILINGS.cases, 'case')} at most`,
  );
}
