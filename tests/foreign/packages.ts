import { crc32, deflateRawSync } from 'node:zlib';
import { BUILT_IN } from '../../src/language/registry.ts';
import { readForeign } from '../../src/problem/foreign/read.ts';
import type { Problem } from '../../src/problem/types.ts';
import { echoCases, type Files } from '../refereeing/programs.ts';
import { folderWith } from '../support/cli.ts';

export const NEW_FORMAT = 'problem_format_version: 2025-09\nlimits: {time_limit: 1}\n';

/** An ICPC package in which the answer is the input. */
export function icpc(files: Files = {}, numbers: Record<string, number> = { 'sample/1': 1, 'secret/1': 2 }): Files {
  return { 'problem.yaml': NEW_FORMAT, ...echoCases('data', numbers, 'ans'), ...files };
}

export const readPath = async (path: string) => (await readForeign(path, BUILT_IN)) as Problem;
export const read = (files: Files) => readPath(folderWith(files));

export interface ZipEntry {
  name: string;
  content: string | Buffer;
  isLink?: boolean;
  /** What the archive claims, where that is a lie. */
  size?: number;
}

export const entriesOf = (files: Files, top = ''): ZipEntry[] =>
  Object.entries(files).map(([name, content]) => ({ name: top + name, content }));

/** Written by hand, since no zip tool makes the broken archives that the tests need. */
export function zip(entries: ZipEntry[]) {
  const [bodies, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const { name, content, isLink, size } of entries) {
    const [path, packed] = [Buffer.from(name), deflateRawSync(content)];
    const sizes = fields(4, crc32(content), packed.length, size ?? Buffer.byteLength(content));
    const header = Buffer.concat([fields(2, 20, 0x800, 8, 0, 0), sizes, fields(2, path.length, 0)]);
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
