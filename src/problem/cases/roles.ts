/** What a file's name says about it: `sum.in.1`, `in/01.txt` and `testOutput2.txt` each hold one telling word. */
export interface Role {
  isInput: boolean;
  /** Of several answers, the lowest is used: an "output" may be some program's. */
  rank: number;
  /** A lone letter, as in `I.1` or `01.a`, tells only if it completes a pair. */
  isLetter: boolean;
  /** The path before and after the telling word, without `.txt`. */
  before: string;
  after: string;
}

const RANKS = new Map<string, number>([
  ...ranked(0, 'in inp input inputs stdin i'),
  ...ranked(1, 'ans answer answers expected exp ok sol'),
  ...ranked(2, 'out oup output outputs stdout res result'),
  ...ranked(3, 'a o'),
]);
/** Windows hides extensions, so Notepad's `1.in` is often `1.in.txt`. */
const NEUTRAL_EXTENSION = /\.(txt|dat)$/i;
const WORDS = /(?:[Ii]n|[Oo]ut)puts?|[A-Z]?[a-z]+?(?=(?:in|out)put|[^a-z]|$)|[A-Z]+(?![a-z])/g;

/** The telling word is the extension, or else a folder's whole name, or else the last in the path, or else a letter. */
export function roleOf(file: string): Role | undefined {
  const path = file.replace(NEUTRAL_EXTENSION, '');
  const roleAt = (start: number, word: string): Role | undefined => {
    const rank = RANKS.get(word.toLowerCase());
    if (rank === undefined) return undefined;
    const [before, after] = [path.slice(0, start), path.slice(start + word.length)];
    return { isInput: rank === 0, rank, isLetter: word.length === 1, before, after };
  };
  const dot = path.lastIndexOf('.') + 1;
  const extension = dot > 0 ? roleAt(dot, path.slice(dot)) : undefined;
  if (extension && !extension.isLetter) return extension;
  const roles = [...path.matchAll(WORDS)].flatMap((word) => roleAt(word.index, word[0]) ?? []).reverse();
  const words = roles.filter(({ isLetter }) => !isLetter);
  return (
    words.find(({ before, after }) => before.endsWith('.') && /^\.[^/]*$/.test(after)) ??
    words.find(({ before, after }) => /(^|\/)$/.test(before) && after.startsWith('/')) ??
    words[0] ??
    extension ??
    roles.find(({ after }) => !after.includes('/'))
  );
}

/** Whether the name is that of test data, and not of a program, a picture or a statement. */
export function isDataName(file: string): boolean {
  const extension = /\.([^./]*)$/.exec(file)?.[1]?.toLowerCase();
  return extension === undefined || RANKS.has(extension) || /^(txt|dat|\d.*)$/.test(extension);
}

/** Whether a folder is named for the inputs or the answers that it holds. */
export function isRoleWord(name: string): boolean {
  return name.length > 1 && RANKS.has(name.toLowerCase());
}

/** What is left of a path without its letter case, its punctuation and any word for an input or an answer. */
export function gistOf(path: string): string {
  const bare = path.replace(NEUTRAL_EXTENSION, '').replace(WORDS, (word) => (isRoleWord(word) ? ' ' : word));
  return (bare.toLowerCase().match(/[\p{L}\p{M}]+|\d+/gu) ?? []).join(' ');
}

/** `1` for `1.in`, `input1.txt` and `in/1.txt`; `sum.1` for `sum.in.1`. */
export function caseNameOf(file: string, role: Role | undefined): string {
  const whole = file.replace(NEUTRAL_EXTENSION, '');
  if (!role) return whole;
  const { before, after } = role;
  if (after === '') return before.replace(/[-_./ ]$/, '') || whole;
  const outer = after.includes('/')
    ? before
    : before.replace(/[^/]*\//g, (folder) => (isRoleWord(folder.slice(0, -1)) ? '' : folder));
  return outer + (/(^|[-_./ ])$/.test(outer) ? after.replace(/^[-_./ ]/, '') : after) || whole;
}

function ranked(rank: number, words: string): [string, number][] {
  return words.split(' ').map((word) => [word, rank]);
}
