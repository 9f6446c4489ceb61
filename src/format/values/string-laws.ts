import { quote } from '../reader.ts';
import { spell } from '../refit.ts';
import type { StringLaws } from './item.ts';

const OPENING = '([{<';
const CLOSING = ')]}>';
const STRAY_SPACE = /^ | $|(?<= ) /g;

export function lawFault(word: string, { first, balanced, words }: StringLaws): string | undefined {
  if (first !== undefined && !first.includes(word.charAt(0))) return `must not start with ${quote(word.charAt(0))}`;
  if (words && word.search(STRAY_SPACE) >= 0) return 'must have single spaces, and only between words';
  return balanced && !isBalanced(word) ? 'must have brackets that match' : undefined;
}

/** Changes as few letters as it readily can. */
export function obey(word: string, letters: string, minLength: number, { first, balanced, words }: StringLaws): string {
  let mended = words ? word.replace(STRAY_SPACE, () => letters.trim().charAt(0)) : word;
  if (first !== undefined) {
    const rest = mended.slice(1).replace(/./g, (letter) => (letters.includes(letter) ? letter : letters.charAt(0)));
    const start = mended.charAt(0);
    mended = (first.includes(start) ? start : first.charAt(Math.max(0, letters.indexOf(start)) % first.length)) + rest;
  }
  return balanced && !isBalanced(mended) ? balance(mended, letters, minLength) : mended;
}

export function hasBrackets(letters: string): boolean {
  return openingIn(letters) !== '';
}

function openingIn(letters: string): string {
  return [...OPENING]
    .filter((bracket, kind) => letters.includes(bracket) && letters.includes(CLOSING.charAt(kind)))
    .join('');
}

function isBalanced(word: string): boolean {
  const open: number[] = [];
  for (const letter of word) {
    if (OPENING.includes(letter)) open.push(OPENING.indexOf(letter));
    else if (CLOSING.includes(letter) && open.pop() !== CLOSING.indexOf(letter)) return false;
  }
  return open.length === 0;
}

/** Each bracket keeps its direction where it can. An odd one out becomes another letter, or goes, or gets a partner. */
function balance(word: string, letters: string, minLength: number): string {
  const isBracket = (letter: string): boolean => OPENING.includes(letter) || CLOSING.includes(letter);
  const opening = openingIn(letters);
  const characters = [...word];
  if (characters.filter(isBracket).length % 2 === 1) {
    const plain = [...letters].find((letter) => !isBracket(letter));
    const spare = plain ?? (word.length > minLength ? '' : undefined);
    if (spare === undefined) characters.push(opening.charAt(0));
    else characters[characters.findLastIndex(isBracket)] = spare;
  }
  let left = characters.filter((letter) => letter !== '' && isBracket(letter)).length;
  const owed: string[] = [];
  return spell(characters.length, (at) => {
    const letter = characters[at] as string;
    if (letter === '' || !isBracket(letter)) return letter;
    if (left-- === owed.length || (owed.length > 0 && CLOSING.includes(letter))) return owed.pop() as string;
    const bracket = opening.includes(letter) ? letter : opening.charAt(0);
    owed.push(CLOSING.charAt(OPENING.indexOf(bracket)));
    return bracket;
  });
}
