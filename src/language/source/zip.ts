import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import { isDiskFull, JudgeError, messageOf, UsageError } from '../../base/errors.ts';
import { displayPath } from '../../base/files.ts';
import { temporaryFolder } from '../../base/temporary.ts';
import { MIB } from '../../base/units.ts';
import { extractEntry, withZip } from '../../base/zip.ts';
import { isClutter } from './entrypoints.ts';

const MOST_ENTRIES = 20_000;
const MOST_BYTES = 256 * MIB;

/** Unpacks a zipped program into a temporary folder. Links, and files too large to be source, are left out. */
export async function unpackProgram(path: string): Promise<string> {
  const [folder, shown] = [temporaryFolder('program'), displayPath(path)];
  const checkCount = (count: number): void => {
    if (count > MOST_ENTRIES) throw new Error(`it has more than ${MOST_ENTRIES} entries`);
  };
  try {
    await withZip(path, checkCount, async (all) => {
      const entries = all.filter(
        ({ name, isLink, bytes }) => !isLink && !isClutter(name) && bytes <= CEILINGS.sourceBytes,
      );
      refuseAbove(
        MOST_BYTES,
        entries.reduce((sum, { bytes }) => sum + bytes, 0),
        `${shown}, unpacked,`,
        'a program',
      );
      for (const entry of entries) {
        if (entry.leadsOut) throw new Error(`the name ${entry.name} leads out of it`);
        if (entry.isEncrypted) throw new Error('it is encrypted');
        mkdirSync(dirname(join(folder, entry.name)), { recursive: true });
        await extractEntry(entry, join(folder, entry.name));
      }
    });
    return folder;
  } catch (error) {
    if (error instanceof JudgeError || isDiskFull(error)) throw error;
    throw new UsageError('bad-archive', `${shown}: the zip cannot be unpacked: ${messageOf(error)}`);
  }
}
