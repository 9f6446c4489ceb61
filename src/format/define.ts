import type { Fields } from './bound.ts';
import { Builder } from './builder.ts';
import type { Description, Flat } from './description.ts';
import { drawScene, plainPicture } from './grid/picture.ts';
import { boundsReached, dimension, scalars, sizeRange, weight } from './measure.ts';
import { mutate, withScalar } from './mutate.ts';
import type { Block } from './parts/block.ts';
import { random } from './random.ts';
import { type Layout, Reader } from './reader.ts';
import { shrink } from './shrink/shrink.ts';
import { type Format, FormatError } from './types.ts';

/** Describes an input once. Its type, parser, validator, printer, generator and shrinker follow. */
export function defineFormat<T>(describe: (input: Description<unknown>) => Description<T>): Format<Flat<T>> {
  const builder = new Builder();
  describe(builder as unknown as Description<unknown>);
  builder.requireNoOpenCount();
  const { block, scene, words } = builder;
  if (block.names.length === 0) throw new Error('the format describes no fields');
  const format: Format<Fields> = {
    ...sizeRange(block),
    operations: [...new Set(words)],
    parse: (text) => parse(block, text),
    validate: (text) => {
      const result = read(block, text, 'strict');
      return result instanceof FormatError ? { line: result.line, message: result.message } : undefined;
    },
    check: (value) =>
      typeof value === 'object' && value !== null ? block.check(value) : `expected an object of fields, found ${value}`,
    print: (value) => block.write(value),
    random: (rng, maxSize, style) => random(block, rng, maxSize, style),
    mutate: (value, rng, maxSize) => mutate(block, value, rng, maxSize),
    shrink: (value) => shrink(block, value),
    weight: (value) => weight(block, value),
    dimension: (value) => dimension(block, value),
    picture: (value) => (scene === undefined ? plainPicture(block, value) : drawScene(scene(value))),
    bounds: (value) => boundsReached(block, value),
    scalars: (value) => scalars(block, value),
    withScalar: (value, name, to, rng) => withScalar(block, value, name, to, rng),
  };
  return format as unknown as Format<Flat<T>>;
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
