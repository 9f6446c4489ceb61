import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import { headOf } from '../../base/content.ts';
import { isDiskFull, JudgeError, messageOf, systemCodeOf, UsageError } from '../../base/errors.ts';
import { displayPath, isInside, statOf } from '../../base/files.ts';
import { KIB, MIB, plural } from '../../base/units.ts';
import { extractEntry, withZip, type ZipEntry } from '../../base/zip.ts';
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
export async function unpack(archive: string, encoding?: string): Promise<string> {
  const shown = displayPath(archive);
  try {
    const key = keyOf(hashContent({ path: archive }), encoding);
    const { path } = await cachedFolder('packages', key, (folder) =>
      extract(archive, shown, join(folder, CONTENTS), encoding),
    );
    return join(path, CONTENTS);
  } catch (error) {
    const code = systemCodeOf(error);
    if (error instanceof JudgeError || isDiskFull(error)) throw error;
    const cause = code === 'EEXIST' || code === 'ENOTDIR' ? 'two of its entries have the same name' : messageOf(error);
    throw new UsageError('bad-package', `${shown} cannot be unpacked: ${cause}`);
  }
}

function extract(archive: string, shown: string, folder: string, encoding?: string): Promise<void> {
  const checkCount = (count: number): void => {
    if (count > MAX_ENTRIES)
      throw new UsageError('too-large', `${shown} holds more than ${plural(MAX_ENTRIES, 'file')}`);
  };
  const write = async (all: ZipEntry[]): Promise<void> => {
    const entries = all.filter(({ name }) => !name.startsWith('__MACOSX/'));
    checkBounds(entries, shown);
    // Every folder is made before any link, so nothing is ever written through a link.
    mkdirSync(folder);
    for (const parent of new Set(entries.map(({ name }) => dirname(name))))
      mkdirSync(join(folder, parent), { recursive: true });
    for (const entry of entries) {
      const path = join(folder, entry.name);
      if (!entry.isLink) {
        await extractEntry(entry, path);
        continue;
      }
      const target = await text(await entry.open());
      if (!isInside(folder, resolve(dirname(path), target))) {
        throw new UsageError('bad-package', `${shown}: the link ${entry.name} leads outside the archive`);
      }
      symlinkSync(target, path);
    }
  };
  return withZip(archive, checkCount, write, encoding);
}

/** Runs before a byte is written. */
function checkBounds(entries: ZipEntry[], shown: string): void {
  for (const { name, bytes, isLink, leadsOut } of entries) {
    if (leadsOut)
      throw new UsageError('bad-package', `${shown} cannot be unpacked: the name ${name} leads outside the archive`);
    const [ceiling, kind] = isLink ? [MAX_LINK_BYTES, 'a link'] : [CEILINGS.caseBytes, 'a file in an archive'];
    refuseAbove(ceiling, bytes, `${shown}: ${name}`, kind);
  }
  const total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  refuseAbove(MAX_UNPACKED_BYTES, total, `${shown}, unpacked,`, 'an archive');
}
