import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { headOf } from '../base/content.ts';
import { UsageError } from '../base/errors.ts';
import { displayPath, statOf, userPath } from '../base/files.ts';
import { switchFlag, textFlag } from './flags.ts';

export const HTML_FLAG = { html: textFlag('html', 'Write a report that works offline to this file') };

export const EXPLAIN_FLAG = {
  explain: switchFlag('Find the line at fault (default: on for one program without --json)'),
};

/** How each kind of report is named, and how it starts. */
const REPORTS = {
  csv: { name: /\.csv$/i, start: '\uFEFFcontestant,' },
  gradebook: { name: /\.csv$/i, start: '\uFEFFcontestant,' },
  junit: { name: /\.xml$/i, start: '<?xml' },
  html: { name: /\.html?$/i, start: '<!doctype html>' },
};

type ReportPaths = Partial<Record<keyof typeof REPORTS, string>>;

/** Checked first, so that a mistyped path does not come to light after an hour's grading. */
export function reportPaths(flags: ReportPaths, roster?: string): ReportPaths {
  const paths: ReportPaths = {};
  for (const flag of Object.keys(REPORTS) as (keyof ReportPaths)[]) {
    const typed = flags[flag];
    if (typed === undefined) continue;
    const path = writablePath(flag, userPath(typed));
    // With the report's name left out, as in `--csv class/*.py`, this path is a submission.
    if (statOf(path)?.size && !REPORTS[flag].name.test(path) && !startsWith(path, REPORTS[flag].start))
      throw new UsageError('exists', `--${flag} would replace ${displayPath(path)}: give the report a name of its own`);
    if (roster !== undefined && userPath(roster) === path)
      throw new UsageError('exists', `--${flag} would replace the roster: give the report a name of its own`);
    if (Object.values(paths).includes(path))
      throw new UsageError('bad-option', `--${flag}: another report goes to ${displayPath(path)}`);
    paths[flag] = path;
  }
  return paths;
}

function startsWith(path: string, start: string): boolean {
  return headOf({ path }, Buffer.byteLength(start)).toString() === start;
}

function writablePath(flag: string, path: string): string {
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
