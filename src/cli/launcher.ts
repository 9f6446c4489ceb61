// The program behind `bin.judge`. Compiling the bundle takes as long as a hundred tiny cases do to run, so V8's
// compiled code is kept in the cache. Node does this by itself only from version 22.
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { writeAtomically } from '../base/files.ts';
import { shelfOf } from '../cache/location.ts';

const bundle = join(import.meta.dirname, 'cli.cjs');
const { size, mtimeMs, ino } = statSync(bundle);
/** Each command runs other code. */
const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? '';
const cacheFile = join(shelfOf('code'), `${process.version}-${crc32(bundle)}${command}`);
/** V8 checks neither that its data is whole nor that it is for this very source. */
const sealOf = (data: Buffer): Buffer => Buffer.from(`${crc32(data)} ${size} ${mtimeMs} ${ino}`.padEnd(64));

const cachedData = readCache();
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
if (!cachedData || script.cachedDataRejected) process.once('exit', writeCache);
script.runInThisContext()(createRequire(bundle), bundle, import.meta.dirname);

function readCache(): Buffer | undefined {
  try {
    const stored = readFileSync(cacheFile);
    const data = stored.subarray(64);
    return sealOf(data).equals(stored.subarray(0, 64)) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Only what has run is compiled, so the code is kept after a command that did real work. */
function writeCache(status: number): void {
  if (
    status > 1 ||
    process.argv.length < 3 ||
    process.argv.some((word) => /^(-h|--help|--version|list|new)$/.test(word))
  )
    return;
  try {
    const data = script.createCachedData();
    writeAtomically(cacheFile, Buffer.concat([sealOf(data), data]));
  } catch {
    // The next start is slower, and that is all.
  }
}
