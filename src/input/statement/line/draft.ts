import { NotationError } from '../../description/error.ts';
import { literal, named, partsWithin, rewritten } from '../../description/parts.ts';
import type { Description, Expression, Node, Part } from '../../description/tree.ts';
import { parseLimits } from '../../notation/parse.ts';
import { printLetters } from '../../notation/print.ts';
import { formatOf, parsedBy, printLayout } from '../layout/fit.ts';
import { listOf, namesOf } from '../layout/nodes.ts';
import { SET } from '../limits/queries.ts';
import { type StatedValue, sizeOf, type Values } from '../limits/values.ts';
import { withGraph } from './graph.ts';

const WITHOUT_SAMPLES = ['1', '100'];
const OF_GRAPH = /^graph\((.*)\)$/;
const OF_KIND = /^on (\S+): (.*)$/;

export interface Material {
  readonly description: Description;
  readonly values: Values;
  readonly samples: readonly string[];
  /** All that the statement quotes. */
  readonly quoted: string;
}

export interface Draft {
  readonly line: string;
  /** The values whose limits had to be taken from the samples, once for each limit. */
  readonly gaps: readonly StatedValue[];
}

/** Fills what the limits leave open from the samples. Undefined if they contradict each other, or a sample. */
export function draftOf(stated: readonly string[], material: Material): Draft | undefined {
  const { values, samples } = material;
  const all = [...new Set(stated.flatMap((text) => text.split('; ')))].filter(Boolean);
  const traits = all.flatMap((limit) => OF_GRAPH.exec(limit)?.[1]?.split(', ') ?? []);
  const gaps: StatedValue[] = [];
  let outline: Outline | undefined;
  try {
    const placed = withKindsLimited({
      layout: material.description,
      limits: all.filter((limit) => !OF_GRAPH.test(limit)),
    });
    const limits = [...placed.limits, ...typesOf(all, material, gaps)];
    const layout = withGraph(placed.layout, traits, parseLimits(limits.join('; ')));
    outline = layout && withStringsSpelt({ layout, limits }, values);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
  }
  // The compiler knows which limits follow from the others, so it is asked which are missing.
  for (let tries = 0; outline && tries <= 2 * values.size; tries++) {
    const line = [printLayout(outline.layout), ...tidied(outline.limits)].join('; ');
    const format = formatOf(line);
    if (!(format instanceof NotationError)) return parsedBy(format, samples) && { line, gaps };
    const [, name = '', side] = /^\|?(\w+)\|? has no (limits|lower|upper)/.exec(format.problem) ?? [];
    const value = values.get(name);
    if (!value) return undefined;
    const { limit, isSafe } = side === 'lower' ? leastOf(value) : greatestOf(value, outline.limits, values);
    outline.limits.push(limit);
    if (!isSafe) gaps.push(value);
  }
  return undefined;
}

interface Outline {
  readonly layout: Description;
  readonly limits: string[];
}

/** A limit goes into the brackets of its kind of query if it is about a set, or a name that other kinds have too. */
function withKindsLimited({ layout, limits }: Outline): Outline {
  const bodies = partsWithin(layout).flatMap((part) => (part.kind === 'branch' ? part.kinds : []));
  const isLocal = (word: string, limit: string): boolean => {
    const names: string[] = limit.match(/[A-Za-z]\w*/g) ?? [];
    const owners = bodies.filter(({ body }) => namesOf(body).some((name) => names.includes(name)));
    return names.includes(SET) || (owners.length > 1 && owners.some((kind) => kind.word === word));
  };
  const parsed = limits.map((text) => {
    const [, word = '', limit = text] = OF_KIND.exec(text) ?? [];
    return { word: word !== '' && isLocal(word, limit) ? word : undefined, limit };
  });
  const of = (word: string | undefined): string[] => [
    ...new Set(parsed.flatMap((each) => (each.word === word ? each.limit : []))),
  ];
  const limited = (part: Part | Expression): Part | Expression =>
    part.kind === 'branch'
      ? {
          ...part,
          kinds: part.kinds.map(({ word, body }) => ({
            word,
            body: { ...body, parts: [...body.parts, ...parseLimits(of(word).join('; '))] },
          })),
        }
      : part;
  return { layout: rewritten(layout, limited), limits: of(undefined) };
}

/** Digits after the point and alphabets that only the samples show. An alphabet is a gap unless the statement quotes it. */
function typesOf(limits: readonly string[], { values, quoted }: Material, gaps: StatedValue[]): string[] {
  const has = (text: string): boolean => limits.some((limit) => limit.replace(OF_KIND, '$2').startsWith(text));
  return [...values.values()].flatMap((value) => {
    const { name, isText, seen } = value;
    const digits = seen.reduce((most, word) => Math.max(most, /\.(\d+)$/.exec(word)?.[1]?.length ?? 0), 0);
    if (!isText) return digits > 0 && !has(`decimal(${name},`) ? `decimal(${name}, ${digits})` : [];
    if (has(`${name} in `)) return [];
    const letters = [...new Set(seen.join('') || 'ab')].sort();
    if (seen.length === 0 || !letters.every((letter) => quoted.includes(letter))) gaps.push(value);
    return `${name} in ${printLetters(letters.join(''))}`;
  });
}

/** `|s| = n` is better said as `s[n]`, which makes a list of such strings a grid. Any other string needs a length. */
function withStringsSpelt({ layout, limits }: Outline, values: Values): Outline {
  const names = [...values.keys()];
  const lengths = new Map<string, string>();
  const unsized: string[] = [];
  for (const { name, isPacked, list } of values.values()) {
    if (isPacked || !limits.some((limit) => limit.startsWith(`${name} in [`))) continue;
    const about = limits.filter(
      (limit) =>
        limit.includes(`|${name}|`) || (list && new RegExp(`^(distinct\\(${name}|count\\(${name}\\[)`).test(limit)),
    );
    const length = (about.length === 1 && /^\|\w+\| = (\w+)$/.exec(about[0] ?? '')?.[1]) || '';
    if (/^([2-9]|\d\d)$/.test(length) || names.slice(0, names.indexOf(name)).includes(length))
      lengths.set(name, length);
    else if (!about.some((limit) => limit.includes('|'))) unsized.push(`|${name}| >= 1`);
  }
  const spelt = (part: Part | Expression): Part | Expression => {
    if (part.kind === 'repeat' && part.body.kind === 'sequence' && part.body.joint === '\n')
      return { ...part, body: listOf('\n', part.count, part.body.parts as Node[]).body };
    const length = part.kind === 'value' ? lengths.get(part.name) : undefined;
    if (part.kind !== 'value' || length === undefined) return part;
    return {
      kind: 'repeat',
      joint: '',
      count: /^\d/.test(length) ? literal(Number(length)) : named(length),
      body: part,
    };
  };
  const isSpelt = (limit: string): boolean => [...lengths].some(([name, length]) => limit === `|${name}| = ${length}`);
  return { layout: rewritten(layout, spelt), limits: [...limits.filter((limit) => !isSpelt(limit)), ...unsized] };
}

interface Patch {
  readonly limit: string;
  /** No input that it allows can be invalid on its account. */
  readonly isSafe: boolean;
}

function sizesSeen({ isText, seen }: StatedValue): string[] {
  const sizes = isText ? seen.map(({ length }) => String(length)) : seen;
  return (sizes.length > 0 ? sizes : WITHOUT_SAMPLES).toSorted((one, other) => Number(one) - Number(other));
}

/** A statement that gives no least value means 1, or 0 if a sample has it. */
function leastOf(value: StatedValue): Patch {
  const [least = ''] = sizesSeen(value);
  return { limit: `${value.name} >= ${Number(least) < 1 ? least : 1}`, isSafe: Number(least) >= 0 };
}

/**
 * A string is as long as a value that gives its length in every sample, there are no more tests than the cap on the sum
 * of their sizes or else than a sample has, and a letter is a string of one.
 */
function greatestOf(value: StatedValue, limits: readonly string[], values: Values): Patch {
  const lengths = [...new Set(value.seen.map(({ length }) => length))].join();
  const length = [...values.values()].find(
    ({ isText, seen }) => !isText && new Set(seen).size > 1 && [...new Set(seen)].join() === lengths,
  );
  if (value.isText && length) return { limit: `|${value.name}| = ${length.name}`, isSafe: true };
  const cap = limits.map((limit) => /^sum\([^()]+\) <= ([\d*^e]+)$/.exec(limit)?.[1]).find(Boolean);
  if (cap && limits.includes(`1 <= ${value.name}`) && value.isCount)
    return { limit: `${value.name} <= ${cap}`, isSafe: true };
  const greatest = sizesSeen(value).at(-1);
  return { limit: `${sizeOf(value)} <= ${greatest}`, isSafe: value.countsTests || (value.isText && greatest === '1') };
}

/** People read the line: `n >= 1; n <= 9` is one limit, and "positive" adds nothing to `2 <= n`. */
function tidied(limits: readonly string[]): string[] {
  const result = [...limits];
  for (const limit of limits) {
    const [, size, least] = /^(\|?\w+\|?) >= (-?[\d.]+)$/.exec(limit) ?? [];
    if (size === undefined) continue;
    const isImplied = (other: string): boolean => {
      const [, bound, rest = ''] = /^(\d+) <=? (.+?)(?: <.*)?$/.exec(other) ?? [];
      return Number(bound) >= Number(least) && rest.split(', ').includes(size);
    };
    const upper = result.findIndex((other) => other.startsWith(`${size} <`));
    if (!result.some(isImplied) && upper < 0) continue;
    if (!result.some(isImplied)) result[upper] = `${least} <= ${result[upper]}`;
    result.splice(result.indexOf(limit), 1);
  }
  return result;
}
