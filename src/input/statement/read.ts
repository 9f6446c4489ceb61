import { type Kind, kindsIn } from './layout/blocks.ts';
import { printLayout } from './layout/fit.ts';
import { type FittedLayout, layoutsFor } from './layout/layouts.ts';
import { type Fact, factsIn } from './limits/facts.ts';
import { type StatedValue, valuesOf } from './limits/values.ts';
import { lineFrom } from './line/choose.ts';
import { type Judging, judgingOf } from './page/judging.ts';
import { type Page, pageOf } from './page/page.ts';
import { PROSE, type Sample } from './page/sections.ts';
import { type Phrases, phrasesFor } from './phrases/index.ts';
import { says } from './phrases/pattern.ts';
import { isAboutInput, type Sentence, sentencesOf } from './sentence/sentence.ts';
import { longNamesIn, respelt } from './sentence/tokens.ts';

export type { Sample } from './page/sections.ts';

const MOST_LAYOUTS = 2;
const INTERACTIVE =
  /\b(?:is an?|this) interactive (?:problem|task)|(?:problem|task) is interactive|^\W*interaction(?: protocol)?\W*$|인터랙티브 문제|インタラクティブな問題/im;

export interface ReadOptions {
  /** Of the file, or its address. Its ending tells the markup. */
  readonly name?: string;
  /** Sample inputs besides the page's own. */
  readonly samples?: readonly string[];
}

interface Read {
  /** In the one-line notation. It fits every sample. */
  readonly line: string;
  /** The sentences about the input that the line does not express, and the values for which no limit was found. */
  readonly unread: string[];
}

interface NotRead {
  readonly line: null;
  /** What the statement lacks, as a clause. */
  readonly missing: string;
}

export type Reading = Judging & { readonly samples: Sample[] } & (Read | NotRead);

interface Text {
  readonly sentences: readonly Sentence[];
  readonly kinds: readonly Kind[];
  readonly phrases: Phrases;
  readonly samples: readonly string[];
}

/** Reads Markdown, HTML, TeX or pasted text. */
export async function readStatement(text: string, { name, samples = [] }: ReadOptions = {}): Promise<Reading> {
  const page = await pageOf(text, name);
  // The samples of an interactive problem are a dialogue, and no test.
  if (INTERACTIVE.test(page.text)) return { samples: [], ...judgingOf(page), ...lacking('the problem is interactive') };
  const inputs = [...page.samples.map(({ input }) => input), ...samples].map(tidied);
  return { samples: page.samples, ...judgingOf(page), ...readInput(page, [...new Set(inputs)]) };
}

function lacking(missing: string): NotRead {
  return { line: null, missing };
}

function tidied(sample: string): string {
  return `${sample
    .replace(/[^\S\n]+/g, ' ')
    .replace(/^ | $/gm, '')
    .trim()}\n`;
}

function readInput({ prose, cutShort }: Page, samples: readonly string[]): Read | NotRead {
  if (prose.input.trim() === '') return lacking('it has no section headed "Input"');
  if (cutShort.length > 0) return lacking(`its ${cutShort[0]} is too long for one problem`);
  const longNames = longNamesIn(respelt(`${prose.constraints}\n${prose.input}`));
  const sentences = PROSE.flatMap((section) => sentencesOf(respelt(prose[section]), section, longNames));
  const text = {
    sentences,
    samples,
    kinds: kindsIn(sentences, longNames),
    phrases: phrasesFor(prose.input + prose.constraints),
  };
  const readings = new Map<string, ReturnType<typeof readLimits>>();
  for (const layout of layoutsFor(sentences, text.kinds, samples, text.phrases)) {
    const key = printLayout(layout.description);
    if (!readings.has(key)) readings.set(key, readLimits(layout, text));
    if (readings.get(key)?.doubts === 0 || readings.size === MOST_LAYOUTS) break;
  }
  const [best] = [...readings.values()]
    .filter((each) => each !== undefined)
    .sort((one, other) => one.doubts - other.doubts);
  if (best) return { line: best.line, unread: best.unread };
  if (readings.size > 0) return lacking('it gives no limits that could be read, such as 1 ≤ n ≤ 100');
  if (samples.length > 0) return lacking('no layout of its "Input" section fits the samples');
  return lacking('its "Input" section gives no layout that could be read, and there is no sample');
}

/** `doubts` counts the signs that the layout is the wrong one. */
function readLimits(
  layout: FittedLayout,
  { sentences, kinds, phrases, samples }: Text,
): (Read & { doubts: number }) | undefined {
  const values = valuesOf(layout, sentences, phrases);
  const { facts, unread } = factsIn({ sentences, values, kinds, phrases });
  if (facts.length === 0) return undefined;
  const quoted = sentences
    .flatMap(({ tokens }) => tokens.filter(({ kind }) => kind === 'quoted' || kind === 'number'))
    .map(({ text }) => text)
    .join('');
  const draft = lineFrom(facts, { description: layout.description, values, samples, quoted });
  if (!draft) return undefined;
  // What a legend says and the line cannot take was not about the input, unless it is guaranteed, or is a graph that
  // was not found.
  const hasEdges = /\w-1\) \*|\[2\.\.|\w-1\]|\w \* \(\w+ \w/.test(draft.line) && !/(tree|graph)\(/.test(draft.line);
  const matters = ({ sentence, options }: Fact): boolean =>
    sentence.section !== 'legend' ||
    says(phrases.guarantees, sentence.outline) ||
    (hasEdges && /tree|connected|acyclic/.test(options.join()));
  const refuted = draft.rejected.filter(matters).map(({ sentence }) => sentence);
  const doubted = sentences.filter((sentence) => unread.includes(sentence) || refuted.includes(sentence));
  const isSpokenOf = ({ name }: StatedValue): boolean =>
    doubted.some((each) => isAboutInput(each) && each.tokens.some(({ text }) => text === name));
  const notes = [
    ...draft.gaps.filter((value) => !isSpokenOf(value)).map(({ name }) => `No limit was found for ${name}.`),
    ...(layout.isDoubtful ? ['The layout was taken from the samples alone.'] : []),
  ];
  return {
    line: draft.line,
    unread: [...new Set([...doubted.map(({ text }) => text), ...notes])],
    doubts: draft.gaps.length + Number(layout.isDoubtful ?? false),
  };
}
