import { crc32, deflateRawSync } from 'node:zlib';

export interface ZipEntry {
  name: string | Buffer;
  content: string | Buffer;
  isLink?: boolean;
  /** What the archive claims, where that is a lie. */
  size?: number;
  checksum?: number;
}

/** Written by hand, since no zip tool makes the broken archives that the tests need. */
export function zip(entries: ZipEntry[]) {
  const [bodies, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const { name, content, isLink, size, checksum } of entries) {
    const [path, packed] = [Buffer.from(name), deflateRawSync(content)];
    const sizes = fields(4, checksum ?? crc32(content), packed.length, size ?? Buffer.byteLength(content));
    const header = Buffer.concat([
      fields(2, 20, typeof name === 'string' ? 0x800 : 0, 8, 0, 0),
      sizes,
      fields(2, path.length, 0),
    ]);
    const body = Buffer.concat([fields(4, 0x04034b50), header, path, packed]);
    const mode = (isLink ? 0o120777 : 0o100644) * 0x10000;
    directory.push(fields(4, 0x02014b50), fields(2, 0x314), header, fields(2, 0, 0, 0), fields(4, mode, offset), path);
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const end = [
    fields(4, 0x06054b50),
    fields(2, 0, 0, entries.length, entries.length),
    fields(4, listing.length, offset),
  ];
  return Buffer.concat([...bodies, listing, ...end, fields(2, 0)]);
}

function fields(bytes: number, ...values: number[]) {
  const buffer = Buffer.alloc(bytes * values.length);
  for (const [index, value] of values.entries()) buffer.writeUIntLE(value, index * bytes, bytes);
  return buffer;
}
