import type { Source } from './types.ts';

const FOLDER_OF_BUILD = `[^\\s"'(]{0,500}out/`;

/** Puts the user's own file names in place of those that the build used. `main` is the main file's. */
export function restoreNames(text: string, main: string, { name, companions }: Source): string {
  const staged = main === 'main' ? '(?<=^)main(?=:)' : escaped(main).replace('cjs', '[cm]js');
  const mainFile = new RegExp(`(?:${FOLDER_OF_BUILD}|(?<![\\p{L}\\w./-]))${staged}(?![\\w.])`, 'gmu');
  const others = Object.keys(companions).map(escaped).join('|');
  const restored = text.replace(mainFile, () => name);
  if (!others) return restored;
  const otherFile = new RegExp(
    `(?<![^\\s"'(])(?:[^\\s"'(]{0,500}/)?out/(?:[^\\s"'(]{0,500}\\./)?(${others})(?![\\w.])`,
    'gu',
  );
  return restored.replace(otherFile, '$1');
}

function escaped(name: string): string {
  return name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
