import { spell } from '../refit.ts';
import type { Rng } from '../rng.ts';

/** `aaa…ab`: every comparison of two pieces runs to the end. */
export function lastDiffers(length: number, letters: string): string {
  return spell(length, (at) => letterAt(letters, at === length - 1 ? 1 : 0));
}

export function periodic(length: number, letters: string, rng: Rng): string {
  const period = rng.int(2, 3);
  return spell(length, (at) => letterAt(letters, at % period));
}

/** `abaababa…`, which has the most borders and squares. */
export function fibonacci(length: number, letters: string): string {
  let [shorter, longer] = [letterAt(letters, 0), letterAt(letters, 0) + letterAt(letters, 1)];
  while (longer.length < length) [shorter, longer] = [longer, longer + shorter];
  return longer.slice(0, length);
}

/** `abbabaab…` or its complement. From 2048 letters on, the two have the same polynomial hash modulo 2^64. */
export function thueMorse(length: number, letters: string, rng: Rng): string {
  const first = rng.int(0, 1);
  let [word, complement] = [letterAt(letters, first), letterAt(letters, 1 - first)];
  while (word.length < length) [word, complement] = [word + complement, complement + word];
  return word.slice(0, length);
}

/** `aa…abb…b`. Of brackets, the deepest nesting. */
export function twoRuns(length: number, letters: string): string {
  return spell(length, (at) => letterAt(letters, 2 * at < length ? 0 : 1));
}

function letterAt(letters: string, index: number): string {
  return letters.charAt(index % letters.length);
}
