import { isUtf8 } from 'node:buffer';
import { type Content, chunksOf } from '../../base/content.ts';

const NAMES: Record<string, string> = {
  '\t': 'a tab',
  '\n': 'a line break',
  '\r': 'a carriage return',
  ' ': 'a space',
  '\0': 'a NUL character',
  '\x1a': 'a Ctrl-Z',
  '\x1b': 'an escape code, as for colour',
  '\u00a0': 'a non-breaking space',
  '\u00ad': 'a soft hyphen',
  '\u200b': 'a zero-width space',
  '\u202f': 'a narrow non-breaking space',
  '\u3000': 'a full-width space',
  '\ufeff': 'a byte order mark (BOM)',
};
const UNSEEN = /(?![ \t\r\n])[\p{Z}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/u;

/** Says how two tokens differ, where the eye would not see it. */
export function unseenDifference(expectedBytes: Buffer, foundBytes: Buffer): string | undefined {
  if (isUtf8(expectedBytes) !== isUtf8(foundBytes))
    return `${isUtf8(foundBytes) ? 'the answer' : 'the output'} is not UTF-8 here, and the other is: see --encoding`;
  if (!isUtf8(foundBytes))
    return `in bytes, ${hexOf(expectedBytes, foundBytes)} and ${hexOf(foundBytes, expectedBytes)}`;
  const [expected, found] = [expectedBytes.toString(), foundBytes.toString()];
  if (expected !== found && expected.normalize() === found.normalize())
    return 'the letters are the same, but composed on one side and decomposed on the other (NFC and NFD)';
  const [left, right] = [[...expected], [...found]];
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  const [wanted = '', printed = ''] = [left[at], right[at]];
  if (UNSEEN.test(printed)) return `the output has ${nameOf(printed)}`;
  if (UNSEEN.test(wanted)) return `the answer has ${nameOf(wanted)}`;
  // Such as a Cyrillic "С" for "C", or a typeset minus.
  const mayLookAlike = wanted && printed && wanted < '\x80' !== printed < '\x80' && left.length === right.length;
  return mayLookAlike ? `"${wanted}" is ${codeOf(wanted)} and "${printed}" is ${codeOf(printed)}` : undefined;
}

/** The first character of a text that a reader would overlook, such as "a non-breaking space, U+00A0, on line 2". */
export function firstUnseenIn(text: string): string | undefined {
  const match = UNSEEN.exec(text);
  return match ? `${nameOf(match[0])}, on line ${text.slice(0, match.index).split('\n').length}` : undefined;
}

/** Names the first differing bytes of two outputs that differ in white space. */
export function spaceDifference(answer: Content, output: Content): string {
  const [left, right] = [bytesIn(answer), bytesIn(output)];
  for (;;) {
    const [wanted, found] = [left.next().value, right.next().value];
    if (wanted === found && wanted !== undefined) continue;
    left.return();
    right.return();
    const name = (byte: unknown): string =>
      typeof byte === 'number' ? (NAMES[String.fromCharCode(byte)] ?? 'no more of it') : 'the end';
    return `expected ${name(wanted)}, found ${name(found)}`;
  }
}

function* bytesIn(content: Content): Generator<number, void> {
  for (const chunk of chunksOf(content)) yield* chunk;
}

function nameOf(character: string): string {
  return `${NAMES[character] ?? 'an invisible character'}, ${codeOf(character)}`;
}

function codeOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

function hexOf(bytes: Buffer, other: Buffer): string {
  const from = bytes.findIndex((byte, index) => byte !== other[index]);
  return from < 0 ? 'nothing more' : bytes.toString('hex', from, from + 4).replace(/..\B/g, '$& ');
}
