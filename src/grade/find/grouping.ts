import { basename, posix } from 'node:path';
import { entrypointsOf } from '../../language/source/entrypoints.ts';
import { isAbove, reachedFrom, unimported } from '../../language/source/files.ts';
import type { Language } from '../../language/types.ts';
import type { Member } from './found.ts';

export interface Program {
  entry: Member;
  others: Member[];
  /** What to try by itself if the whole does not build, since a leftover file may be the cause. */
  alone: Member[];
}

/** The programs among a student's files in one language. Each of `given` starts one, and none of `trials` does. */
export function groupIntoPrograms(
  language: Language,
  files: ReadonlyMap<Member, string>,
  namesProblem: (name: string) => boolean,
  given: readonly Member[],
  trials: readonly Member[],
): Program[] {
  const byName = new Map([...files.keys()].map((member) => [member.name, member]));
  const membersOf = (names: readonly string[]): Member[] => names.flatMap((name) => byName.get(name) ?? []);
  const texts = new Map([...files].map(([{ name }, text]) => [name, text]));
  const sources = new Map([...texts].filter(([name]) => byName.get(name)?.language === language));
  const hasText = ({ name }: Member): boolean => /\S/.test(texts.get(name) ?? '');
  const found = membersOf(entrypointsOf(language, sources)).filter((each) => hasText(each) && !trials.includes(each));
  const starts = [...new Set([...given, ...found])];
  const roots = membersOf(unimported(language, texts)).filter((each) => hasText(each) && !starts.includes(each));
  const loose = roots.filter((each) => each.language === language);
  const isTitled = ({ name }: Member): boolean => namesProblem(basename(name));
  const packageMarks = membersOf([...sources.keys()]).filter((each) => !hasText(each));
  const programOf = (entry: Member, more: Member[], alone = [entry]): Program => ({
    entry,
    others: membersOf(
      reachedFrom(
        language,
        texts,
        [entry, ...more].map(({ name }) => name),
      ).slice(1),
    ),
    alone: more.length === 0 ? [] : alone,
  });

  const { hasMain } = language;
  if (!hasMain) {
    // Under a grader, what does not use the solution may be another attempt at it.
    const usesStart = ({ name }: Member): boolean =>
      membersOf(reachedFrom(language, texts, [name])).some((each) => starts.includes(each));
    const isLibrary = (member: Member): boolean =>
      starts.length === 1 &&
      (trials.includes(member) ? usesStart(member) : !isTitled(member) && fitsAny(member, starts));
    return [
      ...starts.map((entry) => programOf(entry, [...loose.filter(isLibrary), ...packageMarks])),
      ...loose.filter((each) => !isLibrary(each)).map((entry) => programOf(entry, [])),
    ];
  }

  // A compiler links in what nothing imports. Where the problem's grader has the `main`, no file here does.
  const entries = [...starts, ...loose.filter((each) => isTitled(each) && !fitsAny(each, starts))];
  for (const member of loose) if (member.problem && !fitsAny(member, entries)) entries.push(member);
  if (entries.length === 0) entries.push(...loose.slice(0, 1));
  // C++ takes in the C files that have no program of their own.
  const foreign = roots.filter((each) => each.language && each.language !== language);
  const foreignStarts = foreign.filter((each) => hasMain(files.get(each) ?? ''));
  const guests = foreign.filter((each) => !fitsAny(each, foreignStarts));
  return entries.map((entry) => {
    const isStart = starts.includes(entry);
    const near = [...loose, ...(isStart ? guests : [])].filter((member) => {
      const takers = entries.filter((each) => fitsAny(member, [each]));
      return !entries.includes(member) && takers.includes(entry) && isNearest(entry, member, takers);
    });
    return programOf(entry, [...near, ...packageMarks], isStart ? [entry] : [entry, ...near]);
  });
}

/** A file for one problem is no part of a program for another, unless it lies within that one's own folder. */
function fitsAny({ problem, name }: Member, entries: readonly Member[]): boolean {
  const liesWithin = (folder: string): boolean => folder !== '.' && isAbove(folder, posix.dirname(name));
  return entries.some(
    (entry) => problem === undefined || problem === entry.problem || liesWithin(posix.dirname(entry.name)),
  );
}

/** `1000/util.cpp` belongs to `1000/main.cpp`, and not to `1001/main.cpp`. */
function isNearest(entry: Member, { name }: Member, entries: readonly Member[]): boolean {
  const folders = name.split('/').slice(0, -1);
  const sharedWith = (other: Member): number => {
    const parts = other.name.split('/');
    const differing = folders.findIndex((folder, index) => folder !== parts[index]);
    return differing < 0 ? folders.length : differing;
  };
  return entries.every((other) => sharedWith(other) <= sharedWith(entry));
}
