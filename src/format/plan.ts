import { generator, type InputGenerator, isGenerator } from './generator.ts';
import { anyKillers } from './killers/killer.ts';
import type { Format, RandomStyle } from './types.ts';

export interface NamedGenerator {
  name: string;
  kind: 'random' | 'worst';
  generator: InputGenerator;
  /** Set for the boundary cases and killers, which the first version of a suite did not have. */
  added?: true;
  /** False if it keeps some length small, or is another family for each seed: it says nothing of how time grows. */
  scales?: boolean;
  /** Set if it is no more than the format's random inputs in this style. */
  style?: RandomStyle;
}

/** The input is `format.print(generator.make(createRng(seed), size))`. */
export interface PlannedCase {
  name: string;
  generator: string;
  size: number;
  seed: string;
  /** Set if hashes that were recorded for the first version of a suite may lack it. */
  added?: true;
}

/** Stand-ins for a problem that has no worst cases of its own. */
const EXTREMES: Record<string, RandomStyle> = {
  largest: { lengths: 'max' },
  'max-values': { lengths: 'max', values: 'max' },
  'min-values': { lengths: 'max', values: 'min' },
};

/** A problem's generators by kebab-case name. `default` is always among them. */
export function collectGenerators(
  format: Format,
  randomModule: object | undefined,
  worstModule: object | undefined,
): NamedGenerator[] {
  const random = exported(randomModule, 'random');
  const worst = exported(worstModule, 'worst');
  const named = [...random, ...worst];
  const twice = named.find(({ name }, index) => named.findIndex((other) => other.name === name) < index);
  if (twice !== undefined) throw new Error(`two generators are called ${twice.name}: rename one`);
  const builtIn = [defaultGenerator(format, random.length === 0), ...(worst.length === 0 ? extremes(format) : [])];
  const all = [...builtIn.filter(({ name }) => !named.some((own) => own.name === name)), ...named];
  const inSuite = (worstModule as { killers?: unknown } | undefined)?.killers !== false;
  const added = addedGenerators(format, worst.length > 0, inSuite, new Set(all.map(({ name }) => name)));
  return [...all.filter(({ kind }) => kind === 'random'), ...all.filter(({ kind }) => kind === 'worst'), ...added];
}

/** For a subtask: fewer random cases, and the problem's own generators at the sizes that are left. */
export function collectNarrowed(
  format: Format,
  randomModule: object | undefined,
  worstModule: object | undefined,
): NamedGenerator[] {
  const { minSize, maxSize } = format;
  const suite = within(minSize, maxSize, [2, 4, 6, 10, 30, Math.ceil(maxSize / 10), maxSize, maxSize]);
  return collectGenerators(format, randomModule, worstModule).flatMap((each) => {
    const { size, make, params, suite: own } = each.generator;
    const max = Math.min(size.max, maxSize);
    if (size.min > max) return [];
    const sizes = own?.length === 0 ? [] : each.name === 'default' ? suite : [max];
    return { ...each, generator: { size: { ...size, max }, params, make: make.bind(each.generator), suite: sizes } };
  });
}

function addedGenerators(format: Format, hasOwnWorst: boolean, inSuite: boolean, taken: Set<string>): NamedGenerator[] {
  // A format that was made by an earlier version of this module, or by hand, has none.
  if (format.hardCases === undefined) return [];
  const extremes = Object.entries(hasOwnWorst ? EXTREMES : {}).filter(([name]) => !taken.has(name));
  const cases = [
    ...extremes.map(([name, style]) => ({ name, style: { ...style, shape: {} }, scales: true })),
    ...format.hardCases,
  ];
  const generators = cases.map(
    ({ name, style, scales }): Omit<NamedGenerator, 'kind'> => ({
      name,
      scales,
      style,
      generator: generator(format, {
        suite: inSuite ? undefined : [],
        make: (rng, size) => format.random(rng, size, style),
      }),
    }),
  );
  if (Object.keys(format.killers).length > 0)
    generators.push({ name: 'killers', scales: false, generator: anyKillers(format) });
  return generators.map((each) => {
    let name = kebabCase(each.name);
    for (let number = 2; taken.has(name); number++) name = `${kebabCase(each.name)}-${number}`;
    taken.add(name);
    return { ...each, name, kind: 'worst', added: true };
  });
}

/** Small to large, worst cases last. A seed depends only on its case's name, so a new generator moves no other. */
export function planSuite(generators: NamedGenerator[]): PlannedCase[] {
  const casesOf = (kind: NamedGenerator['kind'], added?: true): PlannedCase[] =>
    generators
      .filter((each) => each.kind === kind && each.added === added)
      .flatMap(planGenerator)
      .sort((one, other) => one.size - other.size);
  return [...casesOf('random'), ...casesOf('worst'), ...casesOf('worst', true)];
}

function planGenerator({ name, kind, added, generator: { size, suite } }: NamedGenerator): PlannedCase[] {
  const usual = kind === 'worst' ? [size.max] : within(size.min, size.max, [3, 4, 5, 6, 8, 10, 30, 100, size.max]);
  const sizes = (suite ?? usual).toSorted((one, other) => one - other);
  return sizes.map((each, index) => {
    const number = kind === 'worst' && sizes.length === 1 ? '' : `-${String(index + 1).padStart(2, '0')}`;
    const caseName = `${kind}-${name}${number}`;
    return { name: caseName, generator: name, size: each, seed: caseName, ...(added && { added }) };
  });
}

function exported(module: object | undefined, kind: NamedGenerator['kind']): NamedGenerator[] {
  // Sorted, because bundlers and runtimes list a module's exports in different orders.
  return Object.entries(module ?? {})
    .flatMap(([name, value]) => (isGenerator(value) ? { name: kebabCase(name), kind, generator: value } : []))
    .sort((one, other) => (one.name < other.name ? -1 : 1));
}

function defaultGenerator(format: Format, alone: boolean): NamedGenerator {
  const { minSize, maxSize } = format;
  const tiny = alone ? [1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 8, 8, 10, 10, 10, 12] : [1, 2, 3, 4, 6, 10];
  const larger = alone ? [15, 20, 20, 30, 50, 100, 100, 300, Math.ceil(maxSize / 10), maxSize, maxSize] : [30];
  const suite = within(minSize, maxSize, [...tiny, ...larger]);
  return {
    name: 'default',
    kind: 'random',
    generator: generator(format, { suite, make: (rng, size) => format.random(rng, size) }),
  };
}

function extremes(format: Format): NamedGenerator[] {
  // With only two kinds, leaving one out leaves nothing to ask, or nothing to ask about.
  const words = format.operations.length > 2 ? format.operations : [];
  const mixes = words.map((without, index) => [`mix-${index + 1}`, { lengths: 'max', without }] as const);
  return [...Object.entries(EXTREMES), ...mixes].map(([name, style]) => ({
    name,
    kind: 'worst',
    style,
    generator: generator(format, { make: (rng, size) => format.random(rng, size, style) }),
  }));
}

function within(min: number, max: number, sizes: number[]): number[] {
  return sizes.map((size) => Math.min(max, Math.max(min, size)));
}

function kebabCase(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1-$2').toLowerCase();
  return words.replace(/[^\p{L}\d]+/gu, '-').replace(/^-|-$/g, '') || 'unnamed';
}
