import { randomUUID } from 'node:crypto';
import { crc32, deflateRawSync } from 'node:zlib';
import type { GradedSubmission } from '../../src/grade/result.ts';

export const RIGHT = 'read a b; echo $((a + b))\n';
export const WRONG = 'read a b; echo $((a * b))\n';

/** Two cases in `t/`. `WRONG` passes the first only. */
export function sums() {
  // Stored results are found by content, so each test's cases differ from every other's.
  return { 't/1.in': `2 2\n${randomUUID()}\n`, 't/1.out': '4\n', 't/2.in': '1 2\n', 't/2.out': '3\n' };
}

export function byPath<Field extends keyof GradedSubmission>(
  result: { submissions: GradedSubmission[] },
  field: Field,
) {
  return Object.fromEntries(result.submissions.map((row) => [row.path.normalize('NFC'), row[field]]));
}

export function reasons(result: { skipped: { path: string; reason: string }[] }) {
  return Object.fromEntries(result.skipped.map(({ path, reason }) => [path, reason]));
}

interface ZipEntry {
  name: string | Buffer;
  content: string | Buffer;
  mode?: number;
  declaredSize?: number;
}

/** Written by hand, since zip libraries refuse to write the bad ones. */
export function zipOf(entries: ZipEntry[]) {
  const [bodies, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const { name, content, mode = 0o100644, declaredSize } of entries) {
    const [nameBytes, packed] = [Buffer.from(name), deflateRawSync(content)];
    const sizes = [crc32(content), packed.length, declaredSize ?? Buffer.byteLength(content)];
    const shared = Buffer.concat([halves(20, 0, 8, 0, 33), words(...sizes), halves(nameBytes.length, 0)]);
    const body = Buffer.concat([words(0x04034b50), shared, nameBytes, packed]);
    directory.push(words(0x02014b50), halves(0x314), shared, halves(0, 0, 0), words(mode * 0x10000, offset), nameBytes);
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const end = [
    words(0x06054b50),
    halves(0, 0, entries.length, entries.length),
    words(listing.length, offset),
    halves(0),
  ];
  return Buffer.concat([...bodies, listing, ...end]);
}

const halves = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
