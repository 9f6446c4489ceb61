import { isUtf8 } from 'node:buffer';

/** Decodes text as editors save it: UTF-8 or UTF-16, with or without a BOM, or CP949. Line ends become LF. */
export async function decodeText(bytes: Buffer): Promise<string> {
  return withLineFeeds((await decodeKnown(bytes)) ?? bytes.toString('latin1'));
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

/** Without its BOM. Undefined if the bytes are in none of those encodings. */
export async function decodeKnown(bytes: Buffer): Promise<string | undefined> {
  const wide = utf16Encoding(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  if (isUtf8(bytes)) return bytes.toString().replace(/^\uFEFF/, '');
  // Node's own decoder lacks the 8,822 syllables that CP949 adds to EUC-KR.
  const { default: iconv } = await import('iconv-lite');
  const korean = iconv.decode(bytes, 'cp949');
  return korean.includes('\uFFFD') ? undefined : korean;
}

export function utf16Encoding(head: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const [a, b, c, d] = head;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return undefined;
}
