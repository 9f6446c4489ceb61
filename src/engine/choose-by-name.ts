import { basename, dirname, parse, sep } from 'node:path';
import { UsageError } from '../base/errors.ts';
import type { Source } from '../language/types.ts';
import type { Catalog } from '../problem/catalog.ts';
import { mentionsIn } from '../problem/names.ts';
import { findLettered } from '../problem/received.ts';
import type { Problem } from '../problem/types.ts';
import type { Session } from '../session/session.ts';

export interface Choice {
  problem: Problem;
  /** Completes "chosen by …". */
  chosenBy: string;
  /** The name may be a coincidence, so cases that lie beside the source outrank it. */
  isLoose?: boolean;
  /** Where the cases were found, if they are all that there is of the problem. */
  casesFrom?: string[];
  /** How strong the evidence is, when the samples chose. */
  samples?: { passed: number; total: number };
}

const HEADER_LINES = 30;
const COMMENTS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|#(?!\s*(?:include|define|pragma|if)).*|"""[\s\S]*?"""|'''[\s\S]*?'''/g;
const LETTER = /^([a-z])(\d?)(?=$|[-_. ])/i;
const BAEKJOON_NUMBER = /(?:acmicpc\.net\/problem|boj(?:\.kr)?|baekjoon|백준)[-_/#: ]*(\d{4,5})(?!\d)/i;
/** Not a year, nor `1753A` of Codeforces. */
const LONE_NUMBER = /^\D*(?!20[0-4]\d(?!\d))(\d{4,5})(?![-_ ]?[a-z]\d?(?![a-z]))\D*$/i;
const CHOICES_LISTED = 8;

/** The problem that a source names: in its path, nearest the file first; in a header comment; by a letter; in a library. */
export async function chooseByName(
  { catalog }: Session,
  path: string,
  source: Pick<Source, 'name' | 'text'>,
): Promise<Choice | undefined> {
  const entries = await catalog.entries();
  const { dir, name } = parse(path);
  const comments = source.text.split('\n', HEADER_LINES).join('\n').match(COMMENTS)?.join('\n') ?? '';
  const texts = [name, ...dir.split(sep).reverse()].map((text) => ({ text, place: 'the path' }));
  for (const { text, place } of [...texts, { text: comments, place: 'the header comment' }]) {
    const mentions = mentionsIn(text, entries);
    const [first, second] = mentions;
    const ids = mentions.map(({ named }) => named.id);
    if (second) throw ambiguous(`${place} of ${source.name} names several problems`, ids);
    if (!first) continue;
    const isBareNumber = /^\d+$/.test(first.word) && first.word !== first.named.id;
    const isMarked = BAEKJOON_NUMBER.exec(text === comments ? text : path)?.[1] === first.word;
    const isLoose = isBareNumber && text !== name && !isMarked;
    return { problem: await catalog.open(first.named), chosenBy: `"${first.word}" in ${place}`, isLoose };
  }
  return (await byLetter(catalog, path)) ?? inLibrary(catalog, path, comments);
}

export function ambiguous(cause: string, ids: string[]): UsageError {
  const choices = ids.length > CHOICES_LISTED ? '-p NAME (see judge list)' : ids.map((id) => `-p ${id}`).join(' or ');
  return new UsageError('ambiguous-problem', `${cause}: pass ${choices}`);
}

/** `b.py`, `b_slow.py` and `b/main.py` are for problem B, and so is `b2.py` unless there is a B2. */
async function byLetter(catalog: Catalog, path: string): Promise<Choice | undefined> {
  const { dir, name } = parse(path);
  const [whole, letter] = LETTER.exec(name) ?? [];
  const entries = await catalog.entries();
  for (const word of whole ? [whole, letter] : [basename(dir)]) {
    const found = findLettered(entries, word ?? '', dir);
    if (!found) continue;
    const problem = await catalog.open(found.entry, found.doubt);
    const isLoose = found.entry.place?.folder !== (whole ? dir : dirname(dir));
    return { problem, chosenBy: `the letter "${word}" in the path`, isLoose };
  }
  return undefined;
}

/** Among thousands of problems any number is one, so a name must be more than mentioned. */
async function inLibrary(catalog: Catalog, path: string, comments: string): Promise<Choice | undefined> {
  const { dir, name } = parse(path.normalize('NFC'));
  const folder = LETTER.test(name) ? '' : basename(dir);
  const clues = [
    { word: name.length > 2 ? name : undefined, place: 'the path' },
    { word: BAEKJOON_NUMBER.exec(`${folder}/${name}`)?.[1], place: 'the path' },
    { word: BAEKJOON_NUMBER.exec(comments)?.[1], place: 'the header comment' },
    { word: LONE_NUMBER.exec(name)?.[1] ?? LONE_NUMBER.exec(folder)?.[1], place: 'the path', isLoose: true },
  ];
  for (const { word, place, isLoose } of clues) {
    const problem = word && (await catalog.inLibrary(word));
    if (problem) return { problem, chosenBy: `"${word}" in ${place}, from a library`, isLoose };
  }
  return undefined;
}
