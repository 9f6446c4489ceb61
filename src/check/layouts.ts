import { bytesOf, type Content, chunksOf } from '../base/content.ts';
import type { Outcome } from './outcome.ts';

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

type Layout = keyof typeof LAYOUTS;
export const LAYOUT_NAMES = Object.keys(LAYOUTS) as Layout[];

/** For outputs whose tokens agree: WA if their white space breaks the rule, where `spacing` names one of these. */
export function compareLayouts(answer: Content, output: Content, spacing: string): Outcome | undefined {
  if (!Object.hasOwn(LAYOUTS, spacing)) return undefined;
  let rules: Normalise[] = LAYOUTS[spacing as Layout];
  let line = 1;
  const expectedGaps = gapsOf(answer);
  try {
    for (const gap of gapsOf(output)) {
      const expected = expectedGaps.next().value ?? '';
      if (gap !== expected) rules = rules.filter((normalise) => normalise(gap) === normalise(expected));
      if (gap !== ' ') line += gap.length - gap.replaceAll('\n', '').length;
      if (rules.length > 0) continue;
      const message = `line ${line}: expected the white space ${quoted(expected)}, found ${quoted(gap)}`;
      return { verdict: 'WA', message, line };
    }
    return undefined;
  } finally {
    expectedGaps.return();
  }
}

/** As testcase-ac hands a text to a checker, some of which demand the end right after the last token. */
export function trimmed(content: Content): Buffer {
  const text = bytesOf(content).toString('latin1');
  const lines = text.replace(/(?<![ \t\r])[ \t\r]+(?=\n|$)/g, '');
  return Buffer.from(lines.replace(/(?<!\n)\n+$/, ''), 'latin1');
}

function quoted(gap: string): string {
  return gap ? JSON.stringify(gap.length > 40 ? `${gap.slice(0, 40)}…` : gap) : 'none';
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
