import { basename, extname } from 'node:path';
import { messageOf, UsageError } from '../base/errors.ts';
import { hasExtension } from '../language/detect.ts';
import { escapeRegExp } from '../problem/patterns.ts';
import type { Problem } from '../problem/types.ts';
import { type FoundFile, partsOf } from './find.ts';

/** Undefined if the path does not match the user's pattern. */
export type ContestantNamer = (file: FoundFile, problem?: Problem) => string | undefined;

const IMPERSONAL = /^(main|sol|solution|solve|index|answer|code)?$/i;

export function contestantNamer(files: readonly FoundFile[], pattern?: string): ContestantNamer {
  if (pattern !== undefined) {
    const expression = compile(pattern);
    return (file) => expression.exec(partsOf(file).join('/'))?.[1] || undefined;
  }
  const wrappers = countWrappers(files);
  return (file, problem) => {
    const parts = [basename(file.root).normalize('NFC'), ...partsOf(file)].map((part) => part.replace(/\.zip$/i, ''));
    const mention = mentionOf(problem);
    const folders = parts.slice(wrappers + 1, -1);
    const folder = folders.find((name) => !mention.test(name));
    if (folder) return folder;

    // In `2206/student-a.py` and `student-a_2206.py` the file names the contestant; in `2206. Title/Title.py` it does not.
    const name = parts.at(-1) ?? '';
    const stem = (hasExtension(name) ? basename(name, extname(name)) : name).replace(mention, '');
    const rest = stem.replace(/^[\s_-]+|[\s._-]+$/g, '');
    const isTitle =
      rest.startsWith('.') || folders.some((each) => each.includes(`. ${rest}`) || each.includes(`.\u2005${rest}`));
    return IMPERSONAL.test(rest) || isTitle ? parts[wrappers] : rest;
  };
}

function compile(pattern: string): RegExp {
  let groups: number;
  try {
    groups = (new RegExp(`${pattern}|`).exec('')?.length ?? 1) - 1;
    if (groups > 0) return new RegExp(pattern.normalize('NFC'));
  } catch (error) {
    throw new UsageError('bad-option', `--contestant: ${messageOf(error)}`);
  }
  throw new UsageError('bad-option', `--contestant needs a group around the name, such as '([^/]+)/[^/]+$'`);
}

/** Leading folders that hold everything name nobody, if other folders follow or they only repeat their zip's name. */
function countWrappers(files: readonly FoundFile[]): number {
  const paths = files.map(partsOf);
  const [first = []] = paths;
  const zipName = basename(files[0]?.root ?? '').normalize('NFC');
  let shared = 0;
  while (paths.every((parts) => shared < parts.length - 1 && parts[shared] === first[shared]) && paths.length > 0)
    shared++;
  const below = new Set(paths.flatMap((parts) => (shared < parts.length - 1 ? parts.slice(shared, shared + 1) : [])));
  return below.size > 1 ? shared : Number(shared > 0 && zipName === `${first[0]}.zip`);
}

function mentionOf(problem: Problem | undefined): RegExp {
  const names = (problem ? [problem.id, ...problem.aliases] : []).map((name) => {
    const body = name
      .normalize('NFC')
      .split(/[-_\s]+/)
      .map(escapeRegExp)
      .join('[-_\\s]?');
    if (name.length < 3) return `^${body}$`;
    // Letters stuck to the front of a number, as in `p2206`, are part of the problem's name.
    return /^\d/.test(name) ? `(?:^[a-z]{1,3}|(?<!\\d))${body}(?!\\d)` : `(?<![a-z])${body}(?![a-z\\d])`;
  });
  return new RegExp(names.join('|') || '(?!)', 'i');
}
