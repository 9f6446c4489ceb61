import { distance } from 'fastest-levenshtein';

/** A clause to append to an error about a mistyped name; empty when nothing is close. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const [best] = known
    .map((name) => ({ name, edits: distance(typed.toLowerCase(), name.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= Math.max(2, name.length / 3) || (typed.length > 2 && name.startsWith(typed)))
    .sort((a, b) => a.edits - b.edits);
  return best ? ` (did you mean "${best.name}"?)` : '';
}
