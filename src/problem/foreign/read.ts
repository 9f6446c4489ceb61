import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { displayPath, entriesOf, statOf } from '../../base/files.ts';
import type { Language } from '../../language/types.ts';
import type { Problem } from '../types.ts';
import { isZip, unpack } from './archive.ts';
import { readCms } from './cms/read.ts';
import { readIcpc } from './icpc/read.ts';
import { readLibraryChecker } from './library-checker/read.ts';
import { Package } from './package.ts';
import { readPolygon } from './polygon/read.ts';
import { repositoryAround } from './repository.ts';
import { isTestcaseAc, readTestcaseAc } from './testcase-ac.ts';
import { refuseUnreadFormat } from './unread.ts';

type Reader = (pack: Package) => Promise<Problem>;

/** The problem in another system's package, folder or zip; undefined if the path is none. */
export async function readForeign(
  path: string,
  languages: readonly Language[],
  encoding?: string,
): Promise<Problem | undefined> {
  const shown = displayPath(path);
  if (statOf(path)?.isDirectory()) {
    const read = readerOf(path, shown);
    return read?.(
      new Package(path, basename(path), shown, languages, { repository: repositoryAround(path), encoding }),
    );
  }
  if (!isZip(path)) return undefined;

  const unpacked = await unpack(path, encoding);
  const top = readerOf(unpacked, shown) ? '' : soleFolderIn(unpacked);
  const root = join(unpacked, top);
  const read = readerOf(root, join(shown, top));
  const id = basename(path).replace(/\.\w+$/, '');
  if (read)
    return read(new Package(root, id, join(shown, top), languages, { repository: realpathSync(unpacked), encoding }));
  throw new UsageError(
    'bad-package',
    `${shown} holds no problem: it needs a problem.yaml, problem.xml, task.yaml, info.toml or metadata.yaml, at its top or in one folder`,
  );
}

/** Throws for a format that is known and not read. */
function readerOf(folder: string, shown: string): Reader | undefined {
  const has = (name: string): boolean => statOf(join(folder, name)) !== undefined;
  if (has('data/secret')) return readIcpc;
  if (has('problem.xml')) return readPolygon;
  refuseUnreadFormat(folder, shown);
  if (has('problem.yaml') || has('domjudge-problem.ini') || has('generators/generators.yaml')) return readIcpc;
  if (has('info.toml') && ['gen', 'sol'].some(has)) return readLibraryChecker;
  if (has('task.yaml') && ['gen', 'sol', 'input'].some(has)) return readCms;
  return isTestcaseAc(folder) ? readTestcaseAc : undefined;
}

function soleFolderIn(folder: string): string {
  const [first, second] = entriesOf(folder).filter((entry) => entry.isDirectory());
  return first && !second ? first.name : '';
}
