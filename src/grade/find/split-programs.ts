import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { CEILINGS } from '../../base/ceilings.ts';
import { decodeText } from '../../base/encoding.ts';
import { statOf } from '../../base/files.ts';
import { entrypointsOf } from '../../language/source/entrypoints.ts';
import { reachedFrom, unimported } from '../../language/source/files.ts';
import { isNamed } from '../../language/source/folder.ts';
import type { Language } from '../../language/types.ts';
import type { FoundFile, Passed } from './found.ts';

/** One of a student's files. */
export interface Member {
  /** Its path in the student's folder, as they wrote it. */
  name: string;
  location: string;
  file: FoundFile | Passed;
  /** A header has none. */
  language?: Language;
}

export interface Program {
  entry: Member;
  others: Member[];
  /** What to try by itself if the whole does not build, since a leftover file may be the cause. */
  alone: Member[];
}

type Texts = Map<Member, string>;

const TEST = /^(test_.+|.+[_.]test|.+[a-z]Tests?|conftest|setup)\.\w+$/;
const HELPER_SCRIPT = /^(build|run|test|compile|make)\w*\.(ba)?sh$/;
/** Canvas adds this to a file that is handed in again. */
const RESENT = /-\d{1,2}(?=\.\w+$)/;

/** The programs that one student's files form, and the files that are only there to build or test them, or start elsewhere. */
export async function programsAmong(
  members: readonly Member[],
  namesProblem: (name: string) => boolean,
  entrypoint?: string,
): Promise<{ programs: Program[]; unused: Member[] }> {
  const texts: Texts = new Map();
  for (const member of members) {
    const text = await textAt(member.location);
    if (/\S/.test(text) || basename(member.name).startsWith('__')) texts.set(member, text);
  }
  restoreNames(texts);
  const sources = [...texts.keys()].filter(({ language }) => language);
  const helperNames = sources.every(({ language }) => language?.id === 'script') ? [TEST] : [TEST, HELPER_SCRIPT];
  const isHelper = ({ name }: Member): boolean =>
    helperNames.some((pattern) => pattern.test(basename(name))) && !namesProblem(basename(name));
  const start = entrypoint === undefined ? undefined : sources.find(({ name }) => isNamed(name, entrypoint));
  const helpers = sources.every(isHelper) ? [] : sources.filter((each) => isHelper(each) && each !== start);
  for (const helper of helpers) texts.delete(helper);
  const languages = new Set([...texts.keys()].flatMap(({ language }) => language ?? []));
  const programs = [...languages].flatMap((language) => {
    const own = [...texts].filter(([each]) => each.language === language || language.parts?.test(each.name));
    return programsIn(language, new Map(own), namesProblem, start?.language === language ? start.name : undefined);
  });
  const only = programs.find(({ entry }) => entry === start);
  if (!only) return { programs, unused: helpers };
  return { programs: [only], unused: sources.filter((each) => each !== start && !only.others.includes(each)) };
}

function programsIn(
  language: Language,
  files: Texts,
  namesProblem: (name: string) => boolean,
  start?: string,
): Program[] {
  const byName = new Map([...files.keys()].map((member) => [member.name, member]));
  const texts = new Map([...files].map(([{ name }, text]) => [name, text]));
  const isSource = (name: string): boolean => byName.get(name)?.language === language;
  const sources = new Map([...texts].filter(([name]) => isSource(name)));
  const roots = unimported(language, texts).filter((name) => isSource(name) && /\S/.test(texts.get(name) ?? ''));
  const found = entrypointsOf(language, sources).filter((name) => /\S/.test(texts.get(name) ?? ''));
  const starts = [...new Set([...(start === undefined ? [] : [start]), ...found])];
  // A compiler links in what nothing imports. Otherwise such a file, or one named for a problem, stands by itself.
  const linked = language.hasMain
    ? roots.filter((name) => !starts.includes(name) && !namesProblem(basename(name)))
    : [];
  const lone = roots.filter((name) => !starts.includes(name) && !linked.includes(name));
  const isLibrary = (name: string): boolean => starts.length === 1 && !namesProblem(basename(name));
  // Where the problem's grader has the `main`, no file here does.
  const entries = starts.length > 0 ? starts : linked.slice(0, 1);

  const membersOf = (names: readonly string[]): Member[] => names.flatMap((name) => byName.get(name) ?? []);
  const programOf = (entry: string, more: readonly string[]): Program => ({
    entry: byName.get(entry) as Member,
    others: membersOf(reachedFrom(language, texts, [entry, ...more]).slice(1)),
    alone: more.length === 0 ? [] : membersOf(starts.length > 0 ? [entry] : linked),
  });
  const packageMarks = [...sources.keys()].filter((name) => !/\S/.test(texts.get(name) ?? ''));
  return [
    ...entries.map((entry) => {
      const near = linked.filter((name) => name !== entry && isNearest(entry, name, entries));
      return programOf(entry, [...near, ...lone.filter(isLibrary), ...packageMarks]);
    }),
    ...lone.filter((name) => !isLibrary(name)).map((name) => programOf(name, [])),
  ];
}

/** `1000/util.cpp` belongs to `1000/main.cpp`, and not to `1001/main.cpp`. */
function isNearest(entry: string, name: string, entries: readonly string[]): boolean {
  const folders = name.split('/').slice(0, -1);
  const sharedWith = (other: string): number => {
    const parts = other.split('/');
    const differing = folders.findIndex((folder, index) => folder !== parts[index]);
    return differing < 0 ? folders.length : differing;
  };
  return entries.every((other) => sharedWith(other) <= sharedWith(entry));
}

/** `util-1.h` is `util.h` again, unless that is there too or some file asks for it by its longer name. */
function restoreNames(texts: Texts): void {
  for (const member of texts.keys()) {
    const name = member.name.replace(RESENT, '');
    const wasRenamed = !member.file.path.normalize('NFC').endsWith(`/${member.name}`);
    const isTaken = [...texts].some(([other, text]) => other.name === name || text.includes(member.name));
    if (wasRenamed && !isTaken) member.name = name;
  }
}

/** A file that cannot be read stays by itself, and grading it says why. */
async function textAt(path: string): Promise<string> {
  try {
    return (statOf(path)?.size ?? 0) > CEILINGS.sourceBytes ? '' : await decodeText(readFileSync(path));
  } catch {
    return '';
  }
}
