import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CEILINGS } from '../../base/ceilings.ts';
import { isDiskFull, messageOf, systemCodeOf, UsageError } from '../../base/errors.ts';
import { displayPath } from '../../base/files.ts';
import { temporaryFolder } from '../../base/temporary.ts';
import { formatBytes, MIB } from '../../base/units.ts';
import { extractEntry, withZip, type ZipEntry } from '../../base/zip.ts';

export interface Unpacked {
  /** Temporary; it holds regular files only. */
  folder: string;
  refused: { name: string; reason: string }[];
  hasGuessedNames: boolean;
}

/** What may still be unpacked. Zips inside a zip share its allowance, or nesting would multiply it. */
export interface Allowance {
  bytes: number;
  entries: number;
}

const MOST: Allowance = { bytes: 1024 * MIB, entries: 100_000 };

export function fullAllowance(): Allowance {
  return { ...MOST };
}

/** Unpacks a zip. A bad entry is refused alone; a zip that is damaged or too big is a `UsageError`. */
export async function openArchive(path: string, allowance: Allowance, encoding?: string): Promise<Unpacked> {
  const unpacked: Unpacked = { folder: temporaryFolder('zip'), refused: [], hasGuessedNames: false };
  const checkCount = (count: number): void => {
    if (count > allowance.entries) throw new Error(`it has more than ${MOST.entries} entries`);
    allowance.entries -= count;
  };
  try {
    const unpack = async (entries: ZipEntry[]): Promise<void> => {
      unpacked.hasGuessedNames = entries.some(({ isNameGuessed }) => isNameGuessed);
      const bytes = entries.reduce((sum, entry) => sum + (isTooBig(entry) ? 0 : entry.bytes), 0);
      if (bytes > allowance.bytes) throw new Error(`it holds more than ${formatBytes(MOST.bytes)}`);
      allowance.bytes -= bytes;
      for (const entry of entries) {
        const reason = flawOf(entry) ?? (await extract(entry, join(unpacked.folder, entry.name)));
        if (reason) unpacked.refused.push({ name: entry.name, reason });
      }
    };
    await withZip(path, checkCount, unpack, encoding);
    return unpacked;
  } catch (error) {
    if (isDiskFull(error)) throw error;
    throw new UsageError('bad-archive', `${displayPath(path)}: the zip cannot be unpacked: ${messageOf(error)}`);
  }
}

function isTooBig({ bytes, name }: ZipEntry): boolean {
  return bytes > CEILINGS.sourceBytes && !/\.zip$/i.test(name);
}

function flawOf(entry: ZipEntry): string | undefined {
  if (entry.leadsOut) return 'its name leads out of the zip';
  if (entry.isLink) return 'a symbolic link';
  if (entry.isEncrypted) return 'encrypted';
  return isTooBig(entry) ? `larger than a source file may be, ${formatBytes(CEILINGS.sourceBytes)}` : undefined;
}

/** Returns why it failed, if it did. */
async function extract(entry: ZipEntry, path: string): Promise<string | undefined> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    await extractEntry(entry, path);
    return undefined;
  } catch (error) {
    if (isDiskFull(error)) throw error;
    const code = systemCodeOf(error);
    if (code) return code === 'EEXIST' ? 'the zip has this name twice' : `it cannot be unpacked (${code})`;
    rmSync(path, { force: true });
    return `it is damaged: ${messageOf(error)}`;
  }
}
