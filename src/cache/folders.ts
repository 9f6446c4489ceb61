import { lstatSync, mkdtempSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesBelow, statOf } from '../base/files.ts';
import { ownerTag, removeAbandoned, removeQuietly } from '../base/temporary.ts';
import { hashContent } from './hash.ts';
import { cacheLost, noteInUse } from './in-use.ts';
import { DAY_MS, onWritableShelf, prune, shelfOf } from './location.ts';
import { readSealed, writeSealed } from './records.ts';

export interface CachedFolder<T> {
  path: string;
  /** What the producer returned; it must survive JSON. */
  meta: T;
  /** SHA-256 of each file, by its relative path. */
  hashes: Record<string, string>;
}

type Manifest<T> = Omit<CachedFolder<T>, 'path'> & { modes: Record<string, number> };

const MANIFEST = '.manifest.json';
const underWay = new Map<string, Promise<CachedFolder<unknown>>>();

/**
 * A folder made once by `produce` and reused. It appears by an atomic rename and is checked against its hashes on
 * every use, so neither a killed judge, a second judge nor a damaged disk leaves something that is later trusted.
 */
export async function cachedFolder<T>(
  kind: string,
  key: string,
  produce: (folder: string) => Promise<T>,
): Promise<CachedFolder<T>> {
  const place = join(shelfOf(kind), key);
  for (let theirs = underWay.get(place); theirs; theirs = underWay.get(place)) {
    // Another caller's failure is its own: it may have been aborted.
    const folder = await theirs.catch(() => undefined);
    if (folder) return folder as CachedFolder<T>;
  }
  const found = findFolder<T>(kind, key);
  if (found) return found;
  const ours = create(kind, key, produce).finally(() => underWay.delete(place));
  underWay.set(place, ours);
  return ours;
}

export function findFolder<T>(kind: string, key: string): CachedFolder<T> | undefined {
  return openIfWhole(join(shelfOf(kind), key));
}

function openIfWhole<T>(path: string): CachedFolder<T> | undefined {
  const manifest = readSealed<Manifest<T>>(join(path, MANIFEST));
  if (!manifest) return undefined;
  try {
    for (const [name, hash] of Object.entries(manifest.hashes)) {
      const file = join(path, name);
      if (modeOf(file) !== manifest.modes[name] || hashContent({ path: file }) !== hash) return undefined;
    }
  } catch {
    return undefined;
  }
  markUsed(path);
  noteInUse(path, Object.keys(manifest.hashes));
  return { path, meta: manifest.meta, hashes: manifest.hashes };
}

/** Whether the owner may read and run it: a copied cache often loses that. */
function modeOf(file: string): number {
  return statSync(file).mode & 0o500;
}

function markUsed(path: string): void {
  try {
    if (Date.now() - statSync(path).mtimeMs > DAY_MS) utimesSync(path, new Date(), new Date());
  } catch {
    // A read-only cache is not pruned either.
  }
}

/** Listing a shelf for each new entry would make a large class cost its square. */
const swept = new Set<string>();

async function create<T>(kind: string, key: string, produce: (folder: string) => Promise<T>): Promise<CachedFolder<T>> {
  const staging = onWritableShelf(kind, (shelf) => {
    if (!swept.has(shelf)) removeAbandoned(shelf, '.staging-');
    swept.add(shelf);
    prune(shelf);
    return mkdtempSync(join(shelf, `.staging-${ownerTag()}-`));
  });
  try {
    const manifest: Manifest<T> = { meta: await produceWhole(staging, produce), hashes: {}, modes: {} };
    for (const name of filesBelow(staging)) {
      if (lstatSync(join(staging, name)).isSymbolicLink()) continue;
      manifest.hashes[name] = hashContent({ path: join(staging, name) });
      manifest.modes[name] = modeOf(join(staging, name));
    }
    writeSealed(join(staging, MANIFEST), manifest);
    const path = join(dirname(staging), key);
    noteInUse(path, Object.keys(manifest.hashes));
    return publish<T>(staging, path) ?? { path, meta: manifest.meta, hashes: manifest.hashes };
  } finally {
    removeQuietly(staging);
  }
}

/** If the folder is deleted meanwhile, neither what is left in it nor a compiler's complaint can be trusted. */
async function produceWhole<T>(staging: string, produce: (folder: string) => Promise<T>): Promise<T> {
  const witness = `${staging}-witness`;
  writeFileSync(witness, '');
  return produce(staging).finally(() => {
    if (!statOf(witness) || !statOf(staging)) throw cacheLost('was deleted');
    removeQuietly(witness);
  });
}

/** Returns another judge's copy if that one got there first. */
function publish<T>(staging: string, path: string): CachedFolder<T> | undefined {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(staging, path);
      return undefined;
    } catch (error) {
      const theirs = openIfWhole<T>(path);
      if (theirs) return theirs;
      if (attempt === 3) throw error;
      if (statOf(path)) renameSync(path, `${staging}-damaged`);
      removeQuietly(`${staging}-damaged`);
    }
  }
}
