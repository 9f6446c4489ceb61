export type { Bound } from './bound.ts';
export { defineFormat, isFormat } from './define.ts';
export type { Description } from './description.ts';
export { type GeneratorOptions, generator, type InputGenerator, isGenerator, type Param } from './generator.ts';
export { fillRect, type Grid, makeGrid, type Rect, rectContains, transpose } from './grid/grid.ts';
export {
  branchingGrid,
  corridorGrid,
  mazeGrid,
  noiseGrid,
  type Passage,
  roomGrid,
  snakeGrid,
  zigzagGrid,
} from './grid/layouts.ts';
export type { Scene } from './grid/picture.ts';
export type { KillerName } from './killers/catalog.ts';
export { gccCollisions, pythonCollisions } from './killers/hash-keys.ts';
export { killer } from './killers/killer.ts';
export { NotationError, parseInput } from './notation/index.ts';
export type { Edge } from './parts/edges.ts';
export { createRng, type Rng } from './rng.ts';
export {
  type BoundReach,
  type Format,
  FormatError,
  type Hint,
  type InputOf,
  type Picture,
  type RandomStyle,
  type Scalar,
} from './types.ts';
export { bigint } from './values/bigint.ts';
export { oneOf } from './values/choice.ts';
export { decimal } from './values/decimal.ts';
export { extent, int, position } from './values/int.ts';
export type { Item } from './values/item.ts';
export { string } from './values/string.ts';
