import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesBelow } from '../../../base/files.ts';

const STATIC = 8;
const CONSTANT_BYTES: Record<number, number> = { 5: 9, 6: 9, 7: 3, 8: 3, 15: 4, 16: 3, 19: 3, 20: 3 };

/** The class to start, read from what the compiler made. Among several, the first of `preferred` wins. */
export function findMainClass(folder: string, preferred: string[]): string | undefined {
  const rank = (name: string): number => {
    const place = preferred.findIndex((each) => `.${name}`.endsWith(`.${each}`));
    return place >= 0 ? place : preferred.length + Number(name.includes('$'));
  };
  const candidates = filesBelow(folder)
    .filter((file) => file.endsWith('.class'))
    .map((file) => ({
      name: file.slice(0, -6).replaceAll('/', '.'),
      main: mainMethodOf(readFileSync(join(folder, file))),
    }))
    .filter(({ main }) => main)
    .sort((a, b) => Number(a.main !== 'classic') - Number(b.main !== 'classic') || rank(a.name) - rank(b.name));
  return candidates[0]?.name;
}

/** `short` is a main with no arguments or no `static`, which Java 25 accepts. */
function mainMethodOf(file: Buffer): 'classic' | 'short' | undefined {
  const texts = new Map<number, string>();
  let at = 10;
  for (let index = 1; index < file.readUInt16BE(8); index++) {
    const tag = file.readUInt8(at);
    const size = tag === 1 ? 3 + file.readUInt16BE(at + 1) : (CONSTANT_BYTES[tag] ?? 5);
    if (tag === 1) texts.set(index, file.toString('latin1', at + 3, at + size));
    if (size === 9 && tag !== 1) index++;
    at += size;
  }
  const next = (): number => {
    at += 2;
    return file.readUInt16BE(at - 2);
  };
  const members = (): { flags: number; name?: string; type?: string }[] =>
    Array.from({ length: next() }, () => {
      const member = { flags: next(), name: texts.get(next()), type: texts.get(next()) };
      for (let attributes = next(); attributes > 0; attributes--) at += 6 + file.readUInt32BE(at + 2);
      return member;
    });

  at += 8 + 2 * file.readUInt16BE(at + 6);
  members();
  const mains = members().filter(({ name }) => name === 'main');
  if (mains.some(({ flags, type }) => flags & STATIC && type === '([Ljava/lang/String;)V')) return 'classic';
  return mains.length > 0 ? 'short' : undefined;
}
