import { createWriteStream, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import type { Entry, Options, ZipFile } from 'yauzl';
import { CEILINGS } from '../base/ceilings.ts';
import { decodeText } from '../base/encoding.ts';
import { messageOf, systemCodeOf, UsageError } from '../base/errors.ts';
import { displayPath } from '../base/files.ts';
import { temporaryFolder } from '../base/temporary.ts';
import { formatBytes, MIB } from '../base/units.ts';

export interface Unpacked {
  /** Temporary; it holds regular files only. */
  folder: string;
  refused: { name: string; reason: string }[];
}

/** What may still be unpacked. Zips inside a zip share its allowance, or nesting would multiply it. */
export interface Allowance {
  bytes: number;
  entries: number;
}

const MOST: Allowance = { bytes: 1024 * MIB, entries: 100_000 };
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];

export function fullAllowance(): Allowance {
  return { ...MOST };
}

/** Unpacks a zip. A bad entry is refused alone; a zip that is damaged or too big is a `UsageError`. */
export async function openArchive(path: string, allowance: Allowance): Promise<Unpacked> {
  const { default: yauzl } = await import('yauzl');
  const unpacked: Unpacked = { folder: temporaryFolder('zip'), refused: [] };
  let zip: ZipFile | undefined;
  try {
    const options = { lazyEntries: true, decodeStrings: false, autoClose: false };
    zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, options);
    for (const entry of await listEntries(zip, allowance)) {
      // Windows writes names in the system's code page, and with either slash.
      const name = (await decodeText(entry.fileNameRaw)).replaceAll('\\', '/');
      if (name.endsWith('/')) continue;
      const reason = flawOf(entry, name) ?? (await extract(zip, entry, join(unpacked.folder, name)));
      if (reason) unpacked.refused.push({ name, reason });
    }
    return unpacked;
  } catch (error) {
    if (isDiskFull(error)) throw error;
    throw new UsageError('bad-archive', `${displayPath(path)}: the zip cannot be unpacked: ${messageOf(error)}`);
  } finally {
    zip?.close();
  }
}

/** yauzl holds each entry to the size that it declares, so the sum can be trusted before anything is written. */
async function listEntries(zip: ZipFile, allowance: Allowance): Promise<Entry[]> {
  if (zip.entryCount > allowance.entries) throw new Error(`it has more than ${MOST.entries} entries`);
  const entries: Entry[] = [];
  await new Promise((resolve, reject) => {
    zip.on('entry', (entry: Entry) => entries.push(entry) && zip.readEntry());
    zip.on('end', resolve).on('error', reject).readEntry();
  });
  const bytes = entries.reduce((sum, entry) => sum + (isTooBig(entry) ? 0 : entry.uncompressedSize), 0);
  if (bytes > allowance.bytes) throw new Error(`it holds more than ${formatBytes(MOST.bytes)}`);
  allowance.bytes -= bytes;
  allowance.entries -= entries.length;
  return entries;
}

function isTooBig({ uncompressedSize, fileNameRaw }: Entry): boolean {
  return uncompressedSize > CEILINGS.sourceBytes && !/\.zip$/i.test(fileNameRaw.toString('latin1'));
}

function flawOf(entry: Entry, name: string): string | undefined {
  if (/^\/|^[a-z]:|(^|\/)\.\.(\/|$)|\0/i.test(name)) return 'its name leads out of the zip';
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK) return 'a symbolic link';
  if (entry.isEncrypted()) return 'encrypted';
  return isTooBig(entry) ? `larger than a source file may be, ${formatBytes(CEILINGS.sourceBytes)}` : undefined;
}

/** Returns why it failed, if it did. */
async function extract(zip: ZipFile, entry: Entry, path: string): Promise<string | undefined> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const bytes = await promisify<Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip))(entry);
    await pipeline(bytes, createWriteStream(path, { flags: 'wx' }));
    return undefined;
  } catch (error) {
    if (isDiskFull(error)) throw error;
    const code = systemCodeOf(error);
    if (code) return code === 'EEXIST' ? 'the zip has this name twice' : `it cannot be unpacked (${code})`;
    rmSync(path, { force: true });
    return `it is damaged: ${messageOf(error)}`;
  }
}

function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes(systemCodeOf(error) ?? '');
}
