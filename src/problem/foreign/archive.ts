import { createWriteStream, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import type { Entry, ZipFile } from 'yauzl';
import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import { headOf } from '../../base/content.ts';
import { JudgeError, messageOf, systemCodeOf, UsageError } from '../../base/errors.ts';
import { displayPath, isInside, statOf } from '../../base/files.ts';
import { KIB, MIB, plural } from '../../base/units.ts';
import { cachedFolder } from '../../cache/folders.ts';
import { hashContent, keyOf } from '../../cache/hash.ts';

const MAX_UNPACKED_BYTES = 4096 * MIB;
const MAX_ENTRIES = 3 * CEILINGS.cases;
const MAX_LINK_BYTES = 4 * KIB;
/** The archive lies one level down, where none of its names can meet the cache's own files. */
const CONTENTS = 'contents';

export function isZip(path: string): boolean {
  return (
    statOf(path)?.isFile() === true && (/\.(zip|kpp)$/i.test(path) || headOf({ path }, 4).toString() === 'PK\x03\x04')
  );
}

/** Unpacks a zip into the cache, once, and returns the folder. */
export async function unpack(archive: string): Promise<string> {
  const shown = displayPath(archive);
  try {
    const key = keyOf(hashContent({ path: archive }));
    const { path } = await cachedFolder('packages', key, (folder) => extract(archive, shown, join(folder, CONTENTS)));
    return join(path, CONTENTS);
  } catch (error) {
    const code = systemCodeOf(error);
    if (error instanceof JudgeError || code === 'ENOSPC' || code === 'EDQUOT') throw error;
    const cause = code === 'EEXIST' || code === 'ENOTDIR' ? 'two of its entries have the same name' : messageOf(error);
    throw new UsageError('bad-package', `${shown} cannot be unpacked: ${cause}`);
  }
}

async function extract(archive: string, shown: string, folder: string): Promise<void> {
  const { default: yauzl } = await import('yauzl');
  // yauzl refuses absolute names and "..", and ends a stream that outgrows its declared size.
  const zip = await new Promise<ZipFile>((done, fail) =>
    yauzl.open(archive, { autoClose: false, lazyEntries: true, validateEntrySizes: true }, (error, opened) =>
      error ? fail(error) : done(opened),
    ),
  );
  try {
    const entries = await listFiles(zip, shown);
    const open = promisify<Entry, Readable>(zip.openReadStream.bind(zip));
    // Every folder is made before any link, so nothing is ever written through a link.
    mkdirSync(folder);
    for (const parent of new Set(entries.map(({ fileName }) => dirname(fileName))))
      mkdirSync(join(folder, parent), { recursive: true });
    for (const entry of entries) {
      const path = join(folder, entry.fileName);
      if (!isLink(entry)) {
        await pipeline(await open(entry), createWriteStream(path, { flags: 'wx' }));
        continue;
      }
      const target = await text(await open(entry));
      if (!isInside(folder, resolve(dirname(path), target)))
        throw new UsageError('bad-package', `${shown}: the link ${entry.fileName} leads outside the archive`);
      symlinkSync(target, path);
    }
  } finally {
    zip.close();
  }
}

/** Checks every bound before a byte is written. */
async function listFiles(zip: ZipFile, shown: string): Promise<Entry[]> {
  if (zip.entryCount > MAX_ENTRIES)
    throw new UsageError('too-large', `${shown} holds more than ${plural(MAX_ENTRIES, 'file')}`);
  const entries: Entry[] = [];
  await new Promise((done, fail) => {
    zip.on('error', fail).on('end', done);
    zip.on('entry', (entry: Entry) => {
      if (!/\/$|^__MACOSX\//.test(entry.fileName)) entries.push(entry);
      zip.readEntry();
    });
    zip.readEntry();
  });
  for (const entry of entries) {
    const [ceiling, kind] = isLink(entry) ? [MAX_LINK_BYTES, 'a link'] : [CEILINGS.caseBytes, 'a file in an archive'];
    refuseAbove(ceiling, entry.uncompressedSize, `${shown}: ${entry.fileName}`, kind);
  }
  const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  refuseAbove(MAX_UNPACKED_BYTES, total, `${shown}, unpacked,`, 'an archive');
  return entries;
}

/** The upper half of the attributes is a Unix mode. */
function isLink({ externalFileAttributes }: Entry): boolean {
  return ((externalFileAttributes >>> 16) & 0o170000) === 0o120000;
}
