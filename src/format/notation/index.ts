export { compile, parseInput } from './compile.ts';
export { NotationError } from './error.ts';
export { parseNotation } from './parse.ts';
export { printLetters, printNotation } from './print.ts';
export type * from './tree.ts';
