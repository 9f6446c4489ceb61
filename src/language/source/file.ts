import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import { headOf } from '../../base/content.ts';
import { decode, guessedTextError, isEncoding } from '../../base/encoding.ts';
import { systemCodeOf, UsageError } from '../../base/errors.ts';
import { displayPath, statOf } from '../../base/files.ts';
import { detectLanguage, hasExtension, isNativeExecutable } from '../detect.ts';
import { languageNamed } from '../registry.ts';
import type { Language, Source } from '../types.ts';

/** The settings under which sources are read. */
export interface Reading {
  languages: readonly Language[];
  includePaths: readonly string[];
  /** Of a file that is not Unicode and declares nothing. */
  encoding?: string;
}

type Decoded = Pick<Source, 'bytes' | 'text' | 'guessedPath'>;

/** A comment in the first two lines, as Python, Ruby, Emacs and Vim read it. */
const ENCODING_DECLARATION = /^(?:.*\r?\n)??[ \t]*(?:#|\/[/*]|--|\{).*?coding[:=][ \t]*([-\w.]+)/;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|# ).*/gm;

/** A program of one file. */
export async function readSourceFile(path: string, named: string | undefined, reading: Reading): Promise<Source> {
  const { languages } = reading;
  const name = basename(path).normalize('NFC');
  const chosen = named === undefined ? undefined : languageNamed(languages, named);
  const saved = readChecked(path);
  if (isNativeExecutable(saved))
    return { name, language: languageNamed(languages, 'executable'), bytes: saved, text: '', companions: {} };

  const decoded = await decodeSource(saved, path, reading);
  const { text } = decoded;
  if (!/\S/.test(text)) throw new UsageError('empty-file', `${displayPath(path)} is empty: save your program first`);
  const language = chosen ?? detectLanguage(languages, name, text);
  if (language && language.id !== 'executable') return { name, language, ...decoded, companions: {} };

  if (text.includes('\0') || language) {
    throw new UsageError(
      'unknown-language',
      `${displayPath(path)} is not an executable for this system: pass its source instead`,
    );
  }
  const cause = hasExtension(name) ? `no language has the extension ${extname(name)}` : 'its language is not clear';
  throw new UsageError(
    'unknown-language',
    `${displayPath(path)}: ${cause}; pass --lang, or add the language to judge.config.json`,
  );
}

/** A further source file of a program. */
export function readText(path: string, reading: Reading): Promise<Decoded> {
  return decodeSource(readChecked(path), path, reading);
}

export function readChecked(path: string): Buffer {
  const shown = displayPath(path);
  const stats = statOf(path);
  if (!stats) throw new UsageError('missing-file', `${shown}: no such file`);
  if (!stats.isFile()) throw new UsageError('not-a-file', `${shown} is not a regular file`);
  try {
    if (isNativeExecutable(headOf({ path }, 4)))
      refuseAbove(CEILINGS.executableBytes, stats.size, shown, 'an executable');
    else refuseAbove(CEILINGS.sourceBytes, stats.size, shown, 'a source file');
    return readFileSync(path);
  } catch (error) {
    throw systemCodeOf(error) === 'EACCES' ? new UsageError('unreadable-file', `${shown}: permission denied`) : error;
  }
}

/** A complaint about text whose encoding was guessed is no verdict. */
export function refuseIfMisread({ name, guessedPath }: Source, complaint: string): void {
  const line = complaint
    .replaceAll(name, '')
    .split('\n')
    .find((each) => /[^\0-\x7f‘’]|stray .?\\\d/.test(each));
  if (guessedPath && line)
    throw guessedTextError(displayPath(guessedPath), `${name} does not build (${line.trim().slice(0, 80)})`);
}

async function decodeSource(saved: Buffer, path: string, reading: Reading): Promise<Decoded> {
  const encoding = (await declaredEncoding(saved)) ?? reading.encoding;
  const { text, isGuess, isRaw } = await decode(saved, encoding, displayPath(path));
  const bytes = Buffer.from(text, isRaw && encoding === 'none' ? 'latin1' : 'utf8');
  // A misread comment changes nothing.
  const matters = isGuess && /[^\0-\x7f]/.test(text.replace(COMMENT_LINE, ''));
  return matters ? { bytes, text, guessedPath: path } : { bytes, text };
}

/** Templates declare UTF-8 whatever the editor then saves, so on other bytes that declaration says nothing. */
async function declaredEncoding(saved: Buffer): Promise<string | undefined> {
  if (isUtf8(saved)) return undefined;
  const name = ENCODING_DECLARATION.exec(saved.toString('latin1', 0, 1024))?.[1]?.replace(/-(unix|dos|mac)$/, '');
  return name && !/^utf[-_]?8|ascii$|^none$/i.test(name) && (await isEncoding(name)) ? name : undefined;
}
