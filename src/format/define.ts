import { once } from '../base/memo.ts';
import { BlockBuilder, type Describe } from './block-builder.ts';
import type { Fields } from './bound.ts';
import { NO_LIMITS } from './declared.ts';
import type { Description, Flat } from './description.ts';
import { drawScene, plainPicture } from './grid/picture.ts';
import { findHardCases } from './killers/hard-cases.ts';
import { testCounters } from './killers/slots.ts';
import { limitsOn } from './limits/limits.ts';
import type { ScopedLimit } from './limits/resolve.ts';
import { boundsReached, dimension, greatestLengths, isFullSize, scalars, sizeRange, weight } from './measure.ts';
import { mutate, withScalar } from './mutate.ts';
import { showingMistakesIn } from './notation/error.ts';
import { parseLimits } from './notation/parse.ts';
import type { Block } from './parts/block.ts';
import { Operation } from './parts/operation.ts';
import { leastDrawnSize, random } from './random.ts';
import { type Layout, Reader } from './reader.ts';
import { Scope } from './scope.ts';
import { shrink } from './shrink/shrink.ts';
import { type Format, FormatError } from './types.ts';

/** Describes an input once. Its type, parser, validator, printer, generator and shrinker follow. */
export function defineFormat<T>(describe: (input: Description<unknown>) => Description<T>): Format<Flat<T>> {
  const steps: Describe = (builder) => describe(builder as unknown as Description<unknown>);
  return buildFormat({ steps, limits: () => [], isRecorded: true }) as unknown as Format<Flat<T>>;
}

export interface Source {
  readonly steps: Describe;
  /** Asked for once the steps have been taken. */
  limits(): readonly ScopedLimit[];
  /** Whether suites were recorded from such formats, whose plain random draws must then stay as they are. */
  readonly isRecorded: boolean;
}

export function buildFormat(source: Source): Format<Fields> {
  let builder = new BlockBuilder(new Scope(NO_LIMITS));
  builder.build(source.steps);
  if (builder.block.names.length === 0) throw new Error('the format describes no fields');
  const limits = source.limits();
  if (limits.length > 0 || !source.isRecorded) {
    // The first pass has told what fields there are. The second works the limits into them.
    builder = new BlockBuilder(new Scope(limitsOn(builder.scope.fields, limits)));
    builder.build(source.steps);
  }
  const { block, scene, scope } = builder;
  const sizes = sizeRange(block);
  const words = block.everyPart.flatMap((part) => (part instanceof Operation ? part.words : []));
  const hard = once(() => findHardCases(block, scope.fields, sizes.maxSize));
  const leastDrawn = once(() => leastDrawnSize(block, sizes.minSize, sizes.maxSize));
  return {
    maxSize: sizes.maxSize,
    get minSize() {
      return (source.isRecorded ? undefined : leastDrawn()) ?? sizes.minSize;
    },
    get greatestLengths() {
      return greatestLengths(block);
    },
    operations: [...new Set(words)],
    get hardCases() {
      return hard().cases;
    },
    get killers() {
      return hard().killers;
    },
    styleOf: (killers) => hard().styleOf(killers),
    parse: (text) => parse(block, text),
    validate: (text) => {
      const result = read(block, text, 'strict');
      return result instanceof FormatError ? { line: result.line, message: result.message } : undefined;
    },
    check: (value) =>
      typeof value === 'object' && value !== null ? block.check(value) : `expected an object of fields, found ${value}`,
    print: (value) => block.write(value),
    random: (rng, maxSize, style) => random(block, rng, maxSize, style, source.isRecorded),
    mutate: (value, rng, maxSize, hints) => mutate(block, value, rng, maxSize, hints),
    shrink: (value) => shrink(block, value),
    weight: (value) => weight(block, value),
    dimension: (value) => dimension(block, value),
    isFullSize: (value) => isFullSize(block, value, testCounters(block, scope.fields)),
    picture: (value) => (scene === undefined ? plainPicture(block, value) : drawScene(scene(value))),
    bounds: (value) => boundsReached(block, value),
    scalars: (value) => scalars(block, value),
    withScalar: (value, name, to, rng) => withScalar(block, value, name, to, rng),
    narrow: (text) =>
      showingMistakesIn(text, () => {
        const added = parseLimits(text).map((limit) => ({ limit, scope: '' }));
        return buildFormat({ steps: source.steps, limits: () => [...limits, ...added], isRecorded: false });
      }),
  };
}

/** By shape, because a problem's files may be bundled with their own copy of this module. */
export function isFormat(value: unknown): value is Format {
  const methods = ['parse', 'validate', 'check', 'print', 'random', 'shrink'];
  return (
    typeof value === 'object' &&
    value !== null &&
    methods.every((name) => typeof (value as Fields)[name] === 'function')
  );
}

function parse(block: Block, text: string): Fields {
  // Strictly first: only then is it certain which blank lines are empty strings.
  const exact = read(block, text, 'strict');
  if (!(exact instanceof FormatError)) return exact;
  const byLines = read(block, text, 'lines');
  if (!(byLines instanceof FormatError)) return byLines;
  const byTokens = read(block, text, 'tokens');
  // Reading by lines blames the line that is short, and not the end of the input.
  if (byTokens instanceof FormatError) throw byLines;
  return byTokens;
}

function read(block: Block, text: string, layout: Layout): Fields | FormatError {
  const reader = new Reader(text, layout);
  const fields: Fields = {};
  try {
    block.read(reader, fields);
    reader.end();
    return fields;
  } catch (error) {
    if (error instanceof FormatError) return error;
    throw error;
  }
}
