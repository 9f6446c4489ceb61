import { basename, extname } from 'node:path';
import { messageOf, UsageError } from '../base/errors.ts';
import { remember } from '../base/memo.ts';
import { hasExtension } from '../language/detect.ts';
import { escapeRegExp } from '../problem/patterns.ts';
import type { Problem } from '../problem/types.ts';
import { type FoundFile, partsOf } from './find.ts';
import type { GradedSubmission } from './result.ts';

/** Undefined if the path does not match the user's pattern. */
export type ContestantNamer = (file: FoundFile, problem?: Problem) => string | undefined;

const IMPERSONAL = /^(main|sol|solution|solve|index|answer|code|final|boj|v\d+)?$/i;
const OCCASION = /^(week|hw|homework|assignment|lab|day|round|과제)[-_ ]?\d+$|^\d+[-_ ]?(주차|일차|회차)$/i;

export function contestantNamer(files: readonly FoundFile[], pattern?: string): ContestantNamer {
  if (pattern !== undefined) {
    const expression = compile(pattern);
    return (file) => expression.exec(partsOf(file).join('/'))?.[1] || undefined;
  }
  const wrappers = countWrappers(files);
  const folderNames = new Set(files.flatMap((file) => partsOf(file).slice(0, -1).map(withoutZip)));
  const sharedBy = new Map<Problem | undefined, boolean>();
  return (file, problem) => {
    const parts = [basename(file.root).normalize('NFC'), ...partsOf(file)].map(withoutZip);
    const mention = mentionOf(problem);
    const folders = parts.slice(wrappers + 1, -1);
    const folder = folders.find((name) => !mention.test(name) && !OCCASION.test(name));
    if (folder) return folder;

    // In `2206/student-a.py` and `student-a_2206.py` the file names the contestant; in `2206. Title/Title.py` it does not.
    const name = parts.at(-1) ?? '';
    const rest = besides(hasExtension(name) ? basename(name, extname(name)) : name, mention);
    const isTitle = folders.some((each) => each.includes(`. ${rest}`) || each.includes(`.\u2005${rest}`));
    if (rest && !isTitle) return rest;

    // `2206_kim` is a person if there is a `2206_lee` too. Alone, it is more likely a number and a title.
    const isShared = remember(
      sharedBy,
      problem,
      () => [...folderNames].filter((each) => mention.test(each)).length > 1,
    );
    const inFolder = folders.filter((each) => mention.test(each)).map((each) => besides(each, mention));
    return (isShared && inFolder.find(Boolean)) || parts[wrappers];
  };
}

/** Several files under one name are a person's attempts, or else several people whom the layout does not tell apart. */
export function doubtsOnNames(submissions: readonly GradedSubmission[]): string[] {
  const firstPaths = new Map<string, string>();
  for (const { contestant, problem, path } of submissions) {
    const first = remember(firstPaths, JSON.stringify([contestant, problem]), () => path);
    if (first !== path && problem !== null)
      return [
        `${first} and ${path} both count as ${contestant}, whose best stands: if they are two people's, pass --contestant`,
      ];
  }
  return [];
}

function withoutZip(name: string): string {
  return name.replace(/\.zip$/i, '');
}

/** What stands beside the problem in a name, if that could be a person: `kim` in `kim_2206_v2`. */
function besides(name: string, mention: RegExp): string | undefined {
  return name
    .split(mention)
    .map((piece) => piece.replace(/^[\s_-]+|[\s._-]+$/g, ''))
    .find((piece) => !piece.startsWith('.') && !IMPERSONAL.test(piece));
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
