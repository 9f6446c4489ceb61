import { isUtf8 } from 'node:buffer';
import { UsageError } from './errors.ts';

export interface Decoded {
  /** Without its BOM, and with LF line ends. */
  text: string;
  /** Nothing said what the encoding is, so a failure that involves this text is no verdict: see `guessedTextError`. */
  isGuess: boolean;
  /** Nothing was converted: each character of `text` is one byte, which `Buffer.from(text, 'latin1')` gives back. */
  isRaw: boolean;
}

/** As the name of an encoding, it leaves the bytes as they are. */
export const NO_ENCODING = 'none';

/** Korean Windows saves text so, as it did for most of those who solved the bundled problems. */
const ASSUMED_ENCODING = 'cp949';

/**
 * Turns bytes into text. UTF-8 and UTF-16 speak for themselves, and `encoding` says what anything else is.
 * `subject` names the file in an error.
 */
export async function decode(bytes: Buffer, encoding?: string, subject = 'a file'): Promise<Decoded> {
  const wide = utf16Encoding(bytes);
  if (!wide && isUtf8(bytes)) return decoded(bytes.toString().replace(/^\uFEFF/, ''));
  const name = wide ?? encoding ?? ASSUMED_ENCODING;
  const isGuess = !wide && encoding === undefined;
  if (name !== NO_ENCODING) {
    await requireEncoding(name);
    const text = (await iconv()).decode(bytes, name);
    if (wide || !text.includes('\uFFFD')) return { ...decoded(text), isGuess };
    if (!isGuess) throw misfit(subject, name, text);
  }
  return { ...decoded(bytes.toString('latin1')), isGuess, isRaw: true };
}

/** For text on which no verdict rests. */
export async function decodeText(bytes: Buffer, encoding?: string): Promise<string> {
  return (await decode(bytes, encoding)).text;
}

/** What to throw in place of a verdict that a wrong guess at a file's encoding may have caused. */
export function guessedTextError(file: string, failure: string): UsageError {
  return new UsageError('unknown-encoding', `no verdict: ${failure}, but ${guessedTextNote(file)}`);
}

export function guessedTextNote(file: string): string {
  return `${file} is not UTF-8 and may have been misread: name its encoding with --encoding (cp949, gbk, shift_jis, cp1251, latin1, ...), or keep its bytes with --encoding none`;
}

export async function isEncoding(name: string): Promise<boolean> {
  return name === NO_ENCODING || (await iconv()).encodingExists(name);
}

export async function requireEncoding(name: string | undefined): Promise<void> {
  if (name === undefined || (await isEncoding(name))) return;
  throw new UsageError(
    'bad-option',
    `unknown encoding "${name}": --encoding takes a name such as cp949, gbk, shift_jis, cp1251 or latin1, or none`,
  );
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

/** By the BOM, or by the zero bytes of two ASCII characters, which no text in another encoding starts with. */
export function utf16Encoding(head: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const [a, b, c, d] = head;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return undefined;
}

function decoded(text: string): Decoded {
  return { text: withLineFeeds(text), isGuess: false, isRaw: false };
}

function misfit(subject: string, encoding: string, text: string): UsageError {
  const line = text.slice(0, text.indexOf('\uFFFD')).split('\n').length;
  return new UsageError(
    'wrong-encoding',
    `${subject} line ${line} is not ${encoding}: name its encoding with --encoding, or keep its bytes with --encoding none`,
  );
}

/** Node's own decoder lacks the 8,822 syllables that CP949 adds to EUC-KR. */
async function iconv(): Promise<typeof import('iconv-lite')> {
  return (await import('iconv-lite')).default as typeof import('iconv-lite');
}
