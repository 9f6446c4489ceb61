import { type Content, chunksOf } from '../base/content.ts';

type Normalise = (gap: string) => string;

const breaksAsSpaces: Normalise = (gap) => gap.replaceAll('\n', ' ');

/** Other judges' rules for white space. An output passes if all its gaps equal the answer's under one function. */
const LAYOUTS = {
  /** testcase-ac, against the reference's output: a line break is a space, or else a line may end in one space. */
  boj: [breaksAsSpaces, (gap) => gap.replaceAll(' \n', '\n')],
  /** testcase-ac, against an answer file: it trims the ends of lines first. */
  'boj-trimmed': [(gap) => breaksAsSpaces(gap.replace(/(?<![ \t\r])[ \t\r]+\n/g, '\n'))],
  /** CMS: each line must have the same words. */
  words: [(gap) => gap.replace(/[^\n]/g, '')],
} satisfies Record<string, Normalise[]>;

export type Layout = keyof typeof LAYOUTS;
export const LAYOUT_NAMES = Object.keys(LAYOUTS) as Layout[];

export function isLayout(spacing: string): spacing is Layout {
  return Object.hasOwn(LAYOUTS, spacing);
}

/** The first line of the output whose white space breaks the rule, if one does. The tokens must agree already. */
export function lineOfOtherLayout(answer: Content, output: Content, layout: Layout): number | undefined {
  let rules: Normalise[] = LAYOUTS[layout];
  let line = 1;
  const expectedGaps = gapsOf(answer);
  try {
    for (const gap of gapsOf(output)) {
      const expected = expectedGaps.next().value ?? '';
      if (gap !== expected) rules = rules.filter((normalise) => normalise(gap) === normalise(expected));
      if (gap !== ' ') line += gap.length - gap.replaceAll('\n', '').length;
      if (rules.length === 0) return line;
    }
    return undefined;
  } finally {
    expectedGaps.return();
  }
}

/** The white space before each token. What follows the last token never matters. */
function* gapsOf(content: Content): Generator<string, void> {
  let gap: string | undefined = '';
  for (const chunk of chunksOf(content)) {
    for (const [, space] of chunk.toString('latin1').matchAll(/([ \t-\r]+)|[^ \t-\r]+/g)) {
      if (space) gap = (gap ?? '') + space;
      else if (gap !== undefined) {
        yield gap;
        gap = undefined;
      }
    }
  }
}
