import { partsWithin, rewritten } from '../../description/parts.ts';
import type { Description, Part } from '../../description/tree.ts';
import { exampleReader } from '../spots.ts';
import { splitLines } from './cursor.ts';
import { withOperations } from './operations.ts';
import { searchLayouts } from './search.ts';
import { lineOf, tokenFormat } from './tokens.ts';

const BYTES_TO_SEARCH = 16_000;
const EXAMPLES_TO_SEARCH = 16;
const ROUNDS = 4;

/** The layouts that read every example, simplest first. It searches a few examples, and adds any that prove it wrong. */
export function inferLayouts(texts: readonly string[], effort = 1): Description[] {
  const chosen = aFew(texts);
  for (let round = 1; chosen.length > 0; round++) {
    const layouts = searchLayouts(chosen.map(splitLines), effort);
    const read = layouts[0] && exampleReader(layouts[0]);
    const misfit = read && round < ROUNDS ? texts.find((text) => !read(text)) : undefined;
    if (misfit === undefined) return layouts.flatMap((layout) => finished(layout, texts) ?? []);
    chosen.push(misfit);
  }
  return [];
}

function aFew(texts: readonly string[]): string[] {
  let left = BYTES_TO_SEARCH;
  const small = texts.filter(({ length }) => {
    if (length > left / 3) return false;
    left -= length;
    return true;
  });
  if (small.length >= 3) return small.slice(0, EXAMPLES_TO_SEARCH);
  return texts.toSorted((one, other) => one.length - other.length).slice(0, small.length + 2);
}

function finished(open: Description, texts: readonly string[]): Description | undefined {
  const read = exampleReader(open);
  const examples = texts.flatMap((text) => read(text) ?? []);
  const layout = examples.length === texts.length ? withOperations(open, examples) : undefined;
  return layout && withEmptyLines(layout, texts);
}

/** Puts an empty line wherever that takes a strict reading further, if all the examples then read exactly. */
function withEmptyLines(bare: Description, texts: readonly string[]): Description {
  const spaced = texts.map((text) => `${text.trimEnd()}\n`).filter((text) => text.includes('\n\n'));
  if (spaced.length === 0) return bare;
  const layoutWith = (followers: readonly Part[]): Description =>
    rewritten(bare, (part, original) => {
      if (part.kind !== 'sequence' || original.kind !== 'sequence' || part.joint !== '\n') return part;
      const isFollower = (at: number): boolean => followers.includes(original.parts[at] as Part);
      return { ...part, parts: part.parts.flatMap((each, at) => (isFollower(at) ? [lineOf([]), each] : each)) };
    });
  const reach = (followers: readonly Part[]): number => {
    const format = tokenFormat(layoutWith(followers));
    return Math.min(...spaced.map((text) => format?.validate(text)?.line ?? Number.POSITIVE_INFINITY));
  };
  let followers: Part[] = [];
  const items = partsWithin(bare).flatMap((part) =>
    part.kind === 'sequence' && part.joint === '\n' ? part.parts : [],
  );
  for (let best = reach([]); Number.isFinite(best); ) {
    const tried = items.map((item) => ({ item, line: reach([...followers, item]) }));
    const [next] = tried.sort((one, other) => other.line - one.line || 0);
    if (!next || next.line <= best) return bare;
    [followers, best] = [[...followers, next.item], next.line];
  }
  return layoutWith(followers);
}
