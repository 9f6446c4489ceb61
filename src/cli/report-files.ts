import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { displayPath, statOf, userPath } from '../base/files.ts';
import { switchFlag, textFlag } from './flags.ts';

export const HTML_FLAG = { html: textFlag('html', 'Write a report that works offline to this file') };

export const EXPLAIN_FLAG = {
  explain: switchFlag('Find the line at fault (default: on for one program without --json)'),
};

/** Checked first, so that a mistyped path does not come to light after an hour's grading. */
export function reportPath(flag: string, typed: string | undefined): string | undefined {
  if (typed === undefined) return undefined;
  const path = userPath(typed);
  let folder = dirname(path);
  while (!statOf(folder)) folder = dirname(folder);
  if (statOf(path)?.isFile() !== false && statOf(folder)?.isDirectory() && isWritable(folder)) return path;
  throw new UsageError('bad-option', `--${flag}: cannot write a file at ${displayPath(path)}`);
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
