import { differenceOf, type Mutation, mutationsOf } from '../../language/mutation/mutations.ts';
import { nodesInUse } from '../../language/mutation/names.ts';
import { repairsIn } from '../../language/mutation/repairs.ts';
import { siteOf } from '../../language/mutation/switched.ts';
import { type Mending, Node, type Switching, type Syntax } from '../../language/syntax/syntax.ts';
import type { Verdict } from '../../run/verdict.ts';

/** A mutation within one line, which may mend the program. */
export interface Edit extends Mutation {
  /** How likely it is to be the fix before anything has run, up to 1. */
  prior: number;
}

/** A small input, and what a cold run of the program got on it, if that is known. */
export interface Example {
  input: Buffer;
  answer: Buffer;
  verdict?: Verdict;
}

/** How often one edit of each kind is what the author did next, relative to the best. No other kind is tried. */
const PRIORS: Partial<Record<Mutation['kind'], number>> = {
  comparison: 1,
  text: 0.6,
  wider: 0.6,
  condition: 0.35,
  bound: 0.3,
  statement: 0.2,
  constant: 0.18,
  order: 0.1,
  offset: 0.1,
  operator: 0.08,
  term: 0.07,
  guard: 0.05,
  reset: 0.05,
  modulo: 0.05,
  name: 0.03,
  call: 0.02,
};
const LARGE_NUMBER = /\d{4}/;
const MOST_WORDS = 3;
/** Longer chains of choices overflow the stack of some compilers. */
const MOST_AT_ONE_SITE = 150;
/** What the choice adds to each copy. */
const CHARACTERS_A_COPY = 12;

/** As many as one build can hold, the likeliest first. */
export function editsOf(
  text: string,
  syntax: Syntax & Mending,
  switching: Switching,
  { input, answer }: Example,
): Edit[] {
  const nodes = nodesInUse(new Node(text, syntax));
  const words = [...new Set(answer.toString().match(/[a-z]\w*/gi))].slice(0, MOST_WORDS);
  const hints = { words, isLarge: LARGE_NUMBER.test(`${input} ${answer}`) };
  const rewrites = repairsIn(nodes, syntax, hints).filter(({ kind }) => kind in PRIORS);
  const edits = mutationsOf(rewrites, syntax).flatMap((mutation) => {
    const [rewrite] = mutation.rewrites;
    const { from, to, text: added } = differenceOf(rewrite);
    if (`${text.slice(from, to)}${added}`.includes('\n')) return [];
    return { ...mutation, ...rewrite.node.placeOf(from), prior: (PRIORS[mutation.kind] ?? 0) * ownness(rewrite.node) };
  });

  const copies = new Map<Node, number>();
  let characters = 0;
  return edits
    .sort((a, b) => b.prior - a.prior)
    .filter((edit) => {
      const node = siteOf(edit, switching)?.node;
      const [count, size] = [
        node ? (copies.get(node) ?? 0) : 0,
        (node?.text.replace(/\s+/g, '').length ?? 0) + CHARACTERS_A_COPY,
      ];
      if (!node || count >= MOST_AT_ONE_SITE || characters + size > switching.mostCharacters) return false;
      copies.set(node, count + 1);
      characters += size;
      return true;
    });
}

/** A class apart from the solution, such as a fast reader or a segment tree, is mostly pasted and mostly right. */
function ownness({ ancestors }: Node): number {
  const type = ancestors.find(({ name, title }) => title !== undefined && /^(Class|Struct)/.test(name));
  return !type || /\b(main|solve|run)\s*\(/.test(type.text) ? 1 : 0.15;
}
