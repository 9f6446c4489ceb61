import { isUtf8 } from 'node:buffer';
import { type Dirent, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UsageError } from '../../base/errors.ts';
import { displayPath, statOf } from '../../base/files.ts';
import { temporaryFolder } from '../../base/temporary.ts';

export interface FoundFile {
  /** Relative to the folder that was listed. */
  name: string;
  path: string;
}

export interface Entry extends FoundFile {
  isFolder: boolean;
}

/** Follows links to folders, and keeps a link that leads nowhere, so that no case goes missing unnoticed. */
export function filesIn(entries: readonly Entry[], above: readonly string[] = []): FoundFile[] {
  return entries.flatMap((entry) => {
    if (!entry.isFolder) return entry;
    const real = realpathSync.native(entry.path);
    if (above.includes(real)) return [];
    const inside = filesIn(openableEntries(entry.path), [...above, real]);
    return inside.map(({ name, path }) => ({ name: `${entry.name}/${name}`, path }));
  });
}

/**
 * A folder's files and folders, without hidden ones. No string can name a file whose name is not UTF-8, as `unzip`
 * leaves them from a Windows archive: such an entry has `%E9` for each odd byte, and a temporary link as its path.
 */
export function openableEntries(folder: string): Entry[] {
  if (!statOf(folder)?.isDirectory()) return [];
  const listed = list(folder).filter((entry) => !entry.name.startsWith('.'));
  const entries = listed.flatMap((entry): Entry | [] => {
    const { name } = entry;
    const path = `${folder}/${name}`;
    if (name.includes('\uFFFD') && !statOf(path)) return [];
    if (entry.isSymbolicLink()) return { name, path, isFolder: statOf(path)?.isDirectory() === true };
    return entry.isFile() || entry.isDirectory() ? { name, path, isFolder: entry.isDirectory() } : [];
  });
  return listed.some(({ name }) => name.includes('\uFFFD')) ? [...entries, ...linkedEntries(folder)] : entries;
}

function list(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const cause = messageOf(error).replace(/^\w+: |,.*/g, '');
    throw new UsageError('bad-cases', `cannot read the folder ${displayPath(folder)}: ${cause}`);
  }
}

function linkedEntries(folder: string): Entry[] {
  const links = temporaryFolder('links');
  return readdirSync(folder, 'buffer')
    .filter((raw) => !isUtf8(raw) && raw.toString('latin1', 0, 1) !== '.')
    .map((raw, index) => {
      const name = raw
        .toString('latin1')
        .replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
      const path = join(links, `${index}-${name.slice(-200)}`);
      symlinkSync(Buffer.concat([Buffer.from(`${folder}/`), raw]), path);
      return { name, path, isFolder: statOf(path)?.isDirectory() === true };
    });
}
