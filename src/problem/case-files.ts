import { isAscii } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { CEILINGS, refuseAbove } from '../base/ceilings.ts';
import { bytesOf, type Content, chunksOf, discard, EMPTY, headOf } from '../base/content.ts';
import { decodeKnown, utf16Encoding, withLineFeeds } from '../base/encoding.ts';
import { messageOf, systemCodeOf, UsageError } from '../base/errors.ts';
import { displayPath } from '../base/files.ts';
import { temporaryPath } from '../base/temporary.ts';
import { KIB } from '../base/units.ts';
import type { TestCase, Trial } from './types.ts';

const IN_MEMORY_BYTES = 32 * KIB;
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

export interface LoadedCase extends Trial {
  /** Removes the cleaned copies, if any were made. */
  release(): void;
}

export async function loadCase(test: TestCase): Promise<LoadedCase> {
  const input = await loadCaseFile(test.inputPath, test.needsCleaning);
  const answer = test.answerPath === undefined ? EMPTY : await loadCaseFile(test.answerPath, test.needsCleaning);
  const release = (): void => {
    for (const content of [input, answer]) {
      if (!Buffer.isBuffer(content) && content.path !== test.inputPath && content.path !== test.answerPath)
        discard(content);
    }
  };
  return { input, answer, points: test.points, comparison: test.comparison, checkerArgs: test.checkerArgs, release };
}

/** A case file as UTF-8 with LF line ends and a final newline. A big one that is clean already is used in place. */
export async function loadCaseFile(path: string, clean = true): Promise<Content> {
  const bytes = readIfSmall(path);
  if (!clean || bytes?.length === 0) return bytes ?? { path };
  if (bytes) return cleanCaseText(bytes);
  if (isClean({ path })) return { path };
  if (isAsciiFile(path)) return cleanedCopy(path);
  // Only the whole of a file tells its encoding.
  const cleaned = await cleanCaseText(bytesOf({ path }));
  const copy = temporaryPath('case');
  writeFileSync(copy, cleaned);
  return { path: copy };
}

export async function cleanCaseText(bytes: Buffer): Promise<Buffer> {
  if (isClean(bytes)) return bytes;
  const known = await decodeKnown(bytes);
  // Text in any other encoding passes through as Latin-1, which keeps every byte.
  const text = withLineFeeds(known ?? bytes.toString('latin1'));
  return Buffer.from(text === '' || text.endsWith('\n') ? text : `${text}\n`, known === undefined ? 'latin1' : 'utf8');
}

function readIfSmall(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    if (size > IN_MEMORY_BYTES) return void refuseAbove(CEILINGS.caseBytes, size, displayPath(path), 'a case file');
    const bytes = Buffer.allocUnsafe(size);
    return bytes.subarray(0, readSync(file, bytes, 0, size, 0));
  } catch (error) {
    if (!systemCodeOf(error)) throw error;
    throw new UsageError(
      'bad-cases',
      `cannot read ${displayPath(path)}: ${messageOf(error).replace(/^\w+: |,.*/g, '')}`,
    );
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** UTF-8 with no mark, LF line ends and a final newline. */
function isClean(content: Content): boolean {
  let decoder: TextDecoder | undefined;
  let last: number | undefined;
  for (const chunk of chunksOf(content)) {
    const hasMark =
      last === undefined && (utf16Encoding(chunk) || (chunk[0] === 0xef && chunk[1] === 0xbb && chunk[2] === 0xbf));
    if (hasMark || chunk.includes(CARRIAGE_RETURN)) return false;
    if (!isAscii(chunk)) decoder ??= new TextDecoder('utf-8', { fatal: true });
    try {
      decoder?.decode(chunk, { stream: true });
    } catch {
      return false;
    }
    last = chunk[chunk.length - 1];
  }
  return last === LINE_FEED;
}

function isAsciiFile(path: string): boolean {
  for (const chunk of chunksOf({ path })) if (!isAscii(chunk)) return false;
  return !utf16Encoding(headOf({ path }, 4));
}

function cleanedCopy(path: string): Content {
  const copy = temporaryPath('case');
  const file = openSync(copy, 'w');
  // Carriage returns at the end of a chunk may belong to a line feed in the next.
  let [held, last] = ['', ''];
  try {
    for (const chunk of chunksOf({ path })) {
      const text = held + chunk.toString('latin1');
      let end = text.length;
      while (text[end - 1] === '\r') end--;
      writeFileSync(file, withLineFeeds(text.slice(0, end)));
      [held, last] = [text.slice(end), text.slice(-1)];
    }
    writeFileSync(file, withLineFeeds(held) || (last === '\n' ? '' : '\n'));
  } finally {
    closeSync(file);
  }
  return { path: copy };
}
