import { isUtf8 } from 'node:buffer';
import { version } from '../../base/installation.ts';
import { remember } from '../../base/memo.ts';
import { keyOf } from '../../cache/hash.ts';
import { readRecord, writeRecord } from '../../cache/records.ts';
import { needsParse, withoutComments } from '../../language/comments.ts';
import type { Language, Source } from '../../language/types.ts';

const STRING_OR_SPACE = /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\s+/g;

/** Each file of a submission is asked for several times. */
const known = new WeakMap<Buffer, Map<Language, Promise<string>>>();

/** The same for programs that differ only in file names, spacing and comments. */
export async function fingerprintOf(source: Source): Promise<string> {
  return keyOf([...new Set(await fileFingerprintsOf(source))].sort());
}

export function fileFingerprintsOf({ language, bytes, companions }: Source): Promise<string[]> {
  const files = [bytes, ...Object.values(companions).filter(({ length }) => length > 0)];
  return Promise.all(files.map((file) => fingerprintOfFile(language, file)));
}

export function fingerprintOfFile(language: Language, bytes: Buffer): Promise<string> {
  const byLanguage = known.get(bytes) ?? new Map<Language, Promise<string>>();
  known.set(bytes, byLanguage);
  return remember(byLanguage, language, () =>
    storedFingerprint(language, bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1')),
  );
}

/** A parse would take longer than all the rest of grading a file that has not changed. */
async function storedFingerprint(language: Language, text: string): Promise<string> {
  const key = needsParse(language, text) ? keyOf(version, language.id, text) : undefined;
  const stored = key && readRecord<string>('fingerprints', key);
  if (stored) return stored;
  const fingerprint = keyOf(withoutLayout(await withoutComments(language, text)));
  if (key) writeRecord('fingerprints', key, fingerprint);
  return fingerprint;
}

/** Indentation stays, since in Python it is the program, and so do the spaces in a string. */
function withoutLayout(text: string): string {
  const lines = text.split('\n').filter((line) => /\S/.test(line));
  const depths = [...new Set(lines.map((line) => line.search(/\S/)))].sort((a, b) => a - b);
  const squeezed = (line: string): string =>
    line.trim().replace(STRING_OR_SPACE, (_, string?: string) => string ?? ' ');
  return lines.map((line) => `${depths.indexOf(line.search(/\S/))} ${squeezed(line)}`).join('\n');
}
