import { opendirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { displayPath, naturalOrder, statOf } from '../base/files.ts';
import { remember } from '../base/memo.ts';

/** A problem's folder or zip in a library. */
export interface Shelved {
  /** Its path within the library, such as `boj/1753`. Any tail of that names it. */
  id: string;
  path: string;
  library: string;
}

const MARKS = ['metadata.yaml', 'problem.yaml', 'problem.xml', 'domjudge-problem.ini', 'data/secret', 'validator.cpp'];
const MAX_DEPTH = 8;
/** A folder this full that starts with a problem is taken to hold nothing else, which spares a look into each. */
const SHELF_ENTRIES = 200;

/** Folders of problems. One is looked up by asking each folder that may hold it, so there is no index to go stale. */
export class Libraries {
  readonly #libraries: readonly string[];
  readonly #levels = new Map<string, string[]>();

  constructor(libraries: readonly string[] = []) {
    this.#libraries = libraries;
  }

  /** The problems that go by a name, nearest the top of the first library that has any. */
  find(name: string): Shelved[] {
    if (/(^|\/)(\.|$)/.test(name)) return [];
    for (const library of this.#libraries) {
      const top = topOf(library);
      for (let depth = 0; depth < MAX_DEPTH; depth++) {
        const found = this.#foldersAt(top, depth)
          .flatMap((folder) => [join(folder, name), join(folder, `${name}.zip`)])
          .filter((id) => isProblem(top, id));
        if (found.length > 0) return found.map((id) => shelved(library, top, id));
      }
    }
    return [];
  }

  /** The folders that lead to problems, and are none themselves. */
  #foldersAt(top: string, depth: number): string[] {
    if (depth === 0) return [''];
    return remember(this.#levels, `${depth} ${top}`, () =>
      this.#foldersAt(top, depth - 1).flatMap((folder) => {
        const first = namesIn(join(top, folder), SHELF_ENTRIES);
        if (first.length === SHELF_ENTRIES && isProblem(top, join(folder, first[0] as string))) return [];
        return namesIn(join(top, folder))
          .map((child) => join(folder, child))
          .filter((id) => isFolder(top, id) && !isProblem(top, id));
      }),
    );
  }
}

export function problemsInLibrary(library: string): Shelved[] {
  const top = topOf(library);
  const below = (folder: string, depth: number): Shelved[] =>
    namesIn(join(top, folder))
      .sort(naturalOrder)
      .map((name) => join(folder, name))
      .flatMap((id) => {
        if (isProblem(top, id)) return shelved(library, top, id);
        return depth < MAX_DEPTH && isFolder(top, id) ? below(id, depth + 1) : [];
      });
  return below('', 1);
}

/** Good enough to search by: to parse thousands of settings files would take seconds. */
export function titleOf({ path }: Shelved): string {
  const file = ['metadata.yaml', 'problem.yaml', 'problem.xml'].map((name) => join(path, name)).find(statOf);
  return (
    (file &&
      /^(?:title|name):(.*(?:\n +.*)*)|<names>([\s\S]*?)<\/names>/m
        .exec(readFileSync(file, 'utf8'))
        ?.slice(1)
        .join('')) ??
    ''
  );
}

/** A checkout of testcase-ac keeps its problems in `testcase`, and a workspace one folder for each in `cases`. */
function topOf(library: string): string {
  if (!isFolder(library, ''))
    throw new UsageError(
      'bad-config',
      `the library ${displayPath(library)} is not a folder: mend "libraries" in the config`,
    );
  if (statOf(join(library, 'judge.config.json'))) return join(library, 'cases');
  return isFolder(library, 'testcase') ? join(library, 'testcase') : library;
}

function isProblem(top: string, id: string): boolean {
  const path = join(top, id);
  const stats = statOf(path);
  if (!stats?.isDirectory()) return stats !== undefined && id.endsWith('.zip');
  if (MARKS.some((mark) => statOf(join(path, mark)))) return true;
  return namesIn(path, SHELF_ENTRIES).some((name) => /\.in$|^(tests?|in|input)$|^correct/i.test(name));
}

function shelved(library: string, top: string, id: string): Shelved {
  return { id: id.replace(/\.zip$/, ''), path: join(top, id), library };
}

function isFolder(top: string, id: string): boolean {
  return statOf(join(top, id))?.isDirectory() === true;
}

/** `most` spares the listing of thousands. */
function namesIn(folder: string, most = Number.POSITIVE_INFINITY): string[] {
  if (!isFolder(folder, '')) return [];
  const names: string[] = [];
  const listing = opendirSync(folder);
  for (let entry = listing.readSync(); entry && names.length < most; entry = listing.readSync())
    if (!entry.name.startsWith('.') && entry.name !== 'node_modules') names.push(entry.name);
  listing.closeSync();
  return names;
}
