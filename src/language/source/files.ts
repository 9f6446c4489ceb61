import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { Language, Recipe, Source } from '../types.ts';

/** A program's texts, by their relative paths. */
export type Texts = ReadonlyMap<string, string>;

/** The main file's path among its companions. */
export function placeOf({ savedAs, name }: Source): string {
  return savedAs ?? name;
}

/** The main file first, under the name that it is built by. */
export function textsOf({ text, companions }: Source, main: string): Texts {
  return new Map([[main, text], ...Object.entries(companions).map(([name, bytes]) => [name, `${bytes}`] as const)]);
}

/** The files among `texts` that one of them imports. */
export function importsOf(language: Language, texts: Texts, importer: string): string[] {
  const imports = language.imports?.(texts.get(importer) ?? '', posix.dirname(importer)) ?? [];
  return imports
    .flatMap(({ name, isSearched }) =>
      texts.has(name) ? name : (isSearched && searchFor(name, texts, importer)) || [],
    )
    .filter((name) => name !== importer);
}

/** Any folder of a program may be on its search path, as `include/` usually is. The one nearest the importer wins. */
export function searchFor(name: string, texts: Texts, importer: string): string | undefined {
  const climbTo = (path: string): number => posix.relative(posix.dirname(importer), path).split('../').length;
  const found = [...texts.keys()].filter((path) => path.endsWith(`/${name}`));
  return found.sort((a, b) => climbTo(a) - climbTo(b) || a.length - b.length)[0];
}

/** The given files, and all that they import, directly or not. */
export function reachedFrom(language: Language, texts: Texts, starts: readonly string[]): string[] {
  const reached = new Set(starts);
  for (const name of reached) for (const imported of importsOf(language, texts, name)) reached.add(imported);
  return [...reached];
}

/** The files that no other imports, and so are compiled or started by name. */
export function unimported(language: Language, texts: Texts): string[] {
  const names = [...texts.keys()];
  const imported = new Set(names.flatMap((name) => importsOf(language, texts, name)));
  return names.filter((name) => !imported.has(name));
}

/** Whether one relative folder holds another, at any depth. */
export function isAbove(outer: string, inner: string): boolean {
  return outer !== inner && (outer === '.' || inner.startsWith(`${outer}/`));
}

/** What lies deeper is more likely an old copy. */
export function shallowestFirst(names: Iterable<string>): string[] {
  return [...names].sort((a, b) => a.split('/').length - b.split('/').length);
}

/** `main`, and the companions that have its extension, as the build sees them. */
export function filesLike(main: string, { companions }: Source): string[] {
  const others = Object.keys(companions).filter((name) => posix.extname(name) === posix.extname(main));
  return [main, ...others].map((name) => `out/${name}`);
}

export const COMMENTS_AND_LITERALS =
  /(?<comment>\/\/.*|\/\*[\s\S]*?\*\/)|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** For languages whose comments and strings are written as in C. */
export function codeOf(text: string): string {
  return text.replace(COMMENTS_AND_LITERALS, ' ');
}

/** Names that a language's import gives from `folder`, as paths from the top of the program. */
export function importsFrom(folder: string, names: readonly string[]): { name: string }[] {
  return names.map((name) => ({ name: posix.join(folder, name) }));
}

/** The name by which the main file is built: `usual`, unless the other files have a say. */
export function mainNameOf({ savedAs, name, companions }: Source, usual: string): string {
  return savedAs ?? (usual in companions ? name : usual);
}

const ENCODING_COMMENT = /^((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;

/** For an interpreter that reads such a comment: the files are UTF-8 by now, whatever they declare. */
export function declaringUtf8(source: Source, companions: Source['companions']): Pick<Recipe, 'text' | 'companions'> {
  const redeclared = (bytes: Buffer): Buffer =>
    isUtf8(bytes) ? Buffer.from(bytes.toString().replace(ENCODING_COMMENT, '$1utf-8')) : bytes;
  return {
    text: isUtf8(source.bytes) ? redeclared(source.bytes).toString() : undefined,
    companions: Object.fromEntries(Object.entries(companions).map(([name, bytes]) => [name, redeclared(bytes)])),
  };
}
