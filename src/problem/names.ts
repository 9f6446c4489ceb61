import { escapeRegExp } from './patterns.ts';

/** `2167A` and `contest/2167/problem/A` name a problem of contest 2167, and not problem 2167. */
const NO_LETTERED_PROBLEM = String.raw`(?!\d|(/problem)?/?[a-z]\d?(?![a-z]))`;

/** Whatever goes by a problem's names. */
export interface Named {
  id: string;
  aliases: readonly string[];
}

export interface Mention<T> {
  named: T;
  /** The id or alias that the text holds. */
  word: string;
}

/** Names of problems match whatever their letter case, and however Hangul is composed. */
export function isSameName(a: string, b: string): boolean {
  return a.normalize('NFC').toLowerCase() === b.normalize('NFC').toLowerCase();
}

/** The one with this id, or else with this alias. */
export function findNamed<T extends Named>(all: readonly T[], name: string): T | undefined {
  const isIt = (candidate: string): boolean => isSameName(candidate, name);
  return all.find(({ id }) => isIt(id)) ?? all.find(({ aliases }) => aliases.some(isIt));
}

/** Those that a file name or a comment mentions. "two-sum-ii" is not taken to mention "two-sum" as well. */
export function mentionsIn<T extends Named>(text: string, all: readonly T[]): Mention<T>[] {
  const composed = text.normalize('NFC');
  const mentions = all.flatMap((named) => {
    const word = [named.id, ...named.aliases].find((name) => holdsName(composed, name.normalize('NFC')));
    return word === undefined ? [] : { named, word };
  });
  return mentions.filter(({ word }) => !mentions.some((other) => other.word !== word && other.word.includes(word)));
}

function holdsName(text: string, name: string): boolean {
  // A name such as "a" or "7" would be found everywhere.
  if (name.length < 3) return isSameName(text, name);
  const body = name
    .split(/[-_\s]+/)
    .map(escapeRegExp)
    .join('[-_\\s]?');
  const before = /^\d/.test(name) ? '(?<!\\d)' : '(?<![a-z])';
  const after = /^\d+$/.test(name) ? NO_LETTERED_PROBLEM : /\d$/.test(name) ? '(?!\\d)' : '(?![a-z])';
  return new RegExp(before + body + after, 'i').test(text);
}
