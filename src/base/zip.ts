import { createWriteStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import type { Entry, Options, ZipFile } from 'yauzl';
import { decodeText } from './encoding.ts';

/** A file in a zip. Nothing about it is to be trusted but its size: a stream that outgrows that fails. */
export interface ZipEntry {
  name: string;
  bytes: number;
  checksum: number;
  /** Its name is absolute, or climbs with `..`. */
  leadsOut: boolean;
  isLink: boolean;
  isEncrypted: boolean;
  open(): Promise<Readable>;
}

const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];

/** Lists a zip's files for `task`, which may read them until it ends. `checkCount` may refuse before any is listed. */
export async function withZip<T>(
  path: string,
  checkCount: (count: number) => void,
  task: (entries: ZipEntry[]) => Promise<T>,
): Promise<T> {
  const { default: yauzl } = await import('yauzl');
  const options = { lazyEntries: true, decodeStrings: false, autoClose: false, validateEntrySizes: true };
  const zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, options);
  try {
    checkCount(zip.entryCount);
    const listed: Entry[] = [];
    await new Promise((resolve, reject) => {
      zip.on('entry', (entry: Entry) => listed.push(entry) && zip.readEntry());
      zip.on('end', resolve).on('error', reject).readEntry();
    });
    const entries = await Promise.all(listed.map((entry) => describe(zip, entry)));
    return await task(entries.filter(({ name }) => !name.endsWith('/')));
  } finally {
    zip.close();
  }
}

async function describe(zip: ZipFile, entry: Entry): Promise<ZipEntry> {
  // Windows writes names in the system's code page, and with either slash.
  const name = (await decodeText(entry.fileNameRaw)).replaceAll('\\', '/');
  return {
    name,
    bytes: entry.uncompressedSize,
    checksum: entry.crc32,
    leadsOut: /^\/|^[a-z]:|(^|\/)\.\.(\/|$)|\0/i.test(name),
    // The upper half of the attributes is a Unix mode.
    isLink: ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK,
    isEncrypted: entry.isEncrypted(),
    open: () => promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry),
  };
}

/** Never replaces a file. Fails if the bytes are damaged, which yauzl leaves to its caller to find out. */
export async function extractEntry(entry: ZipEntry, path: string): Promise<void> {
  async function* checked(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let checksum = 0;
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.checksum) throw new Error(`the checksum of ${entry.name} is wrong`);
  }
  await pipeline(await entry.open(), checked, createWriteStream(path, { flags: 'wx' }));
}
