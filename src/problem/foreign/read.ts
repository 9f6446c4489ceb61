import { basename, join } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { displayPath, entriesOf, statOf } from '../../base/files.ts';
import type { Language } from '../../language/types.ts';
import type { Problem } from '../types.ts';
import { isZip, unpack } from './archive.ts';
import { readIcpc } from './icpc/read.ts';
import { Package } from './package.ts';
import { readPolygon } from './polygon/read.ts';
import { isTestcaseAc, readTestcaseAc } from './testcase-ac.ts';

type Reader = (pack: Package) => Promise<Problem>;

/** The problem in another system's package, folder or zip; undefined if the path is none. */
export async function readForeign(path: string, languages: readonly Language[]): Promise<Problem | undefined> {
  const shown = displayPath(path);
  if (statOf(path)?.isDirectory()) return readerOf(path)?.(new Package(path, basename(path), shown, languages));
  if (!isZip(path)) return undefined;

  const unpacked = await unpack(path);
  const top = readerOf(unpacked) ? '' : soleFolderIn(unpacked);
  const root = join(unpacked, top);
  const read = readerOf(root);
  if (read) return read(new Package(root, basename(path).replace(/\.\w+$/, ''), join(shown, top), languages));
  throw new UsageError(
    'bad-package',
    `${shown} holds no problem: it needs a problem.yaml, problem.xml or metadata.yaml, at its top or in one folder`,
  );
}

function readerOf(folder: string): Reader | undefined {
  const has = (name: string): boolean => statOf(join(folder, name)) !== undefined;
  if (has('problem.xml') && !has('data/secret')) return readPolygon;
  if (has('problem.yaml') || has('domjudge-problem.ini') || has('data/secret')) return readIcpc;
  return isTestcaseAc(folder) ? readTestcaseAc : undefined;
}

function soleFolderIn(folder: string): string {
  const [first, second] = entriesOf(folder).filter((entry) => entry.isDirectory());
  return first && !second ? first.name : '';
}
