import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { CEILINGS, refuseAbove } from '../base/ceilings.ts';
import { type Content, chunksOf, discard, EMPTY, headOf } from '../base/content.ts';
import { decodeText, utf16Encoding } from '../base/encoding.ts';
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
  if (!bytes) return isClean({ path }) ? { path } : cleanedCopy(path);
  return cleanCaseText(bytes);
}

export async function cleanCaseText(bytes: Buffer): Promise<Buffer> {
  if (isClean(bytes) && isUtf8(bytes)) return bytes;
  const text = await decodeText(bytes);
  return Buffer.from(text === '' || text.endsWith('\n') ? text : `${text}\n`);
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

function isClean(content: Content): boolean {
  let last: number | undefined;
  for (const chunk of chunksOf(content)) {
    const hasMark =
      last === undefined && (utf16Encoding(chunk) || (chunk[0] === 0xef && chunk[1] === 0xbb && chunk[2] === 0xbf));
    if (hasMark || chunk.includes(CARRIAGE_RETURN)) return false;
    last = chunk[chunk.length - 1];
  }
  return last === LINE_FEED;
}

function cleanedCopy(path: string): Content {
  const copy = temporaryPath('case');
  const wide = utf16Encoding(headOf({ path }, 4));
  const decoder = wide && new TextDecoder(wide);
  // Narrow text passes through as Latin-1, which keeps every byte.
  const encoding = wide ? 'utf8' : 'latin1';
  const file = openSync(copy, 'w');
  let previous = '';
  try {
    for (const chunk of chunksOf({ path })) {
      const text = decoder ? decoder.decode(chunk, { stream: true }) : chunk.toString('latin1');
      const skipped = previous === '' ? /^\xef\xbb\xbf/ : previous === '\r' ? /^\n/ : /^/;
      writeFileSync(file, text.replace(skipped, '').replace(/\r\n?/g, '\n'), encoding);
      previous = text.at(-1) ?? previous;
    }
    if (previous !== '\n' && previous !== '\r') writeFileSync(file, '\n');
  } finally {
    closeSync(file);
  }
  return { path: copy };
}
