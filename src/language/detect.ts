import { basename, extname } from 'node:path';
import { shebangOf } from './languages/executable.ts';
import type { Language } from './types.ts';

/** The language of a source text; undefined if it is not known. */
export function detectLanguage(languages: readonly Language[], name: string, text: string): Language | undefined {
  const byExtension = languageOfName(languages, name);
  const shebang = shebangOf(text);
  const byShebang = shebang && languages.find((language) => language.shebang?.test(basename(shebang.command)));
  if (byShebang && (!byExtension || byShebang.dialectOf === byExtension.id)) return byShebang;
  if (byExtension) return byExtension;
  if (shebang) return languages.find(({ id }) => id === 'script');
  return hasExtension(name) ? undefined : languages.find(({ looksLike }) => looksLike?.test(text));
}

export function languageOfName(languages: readonly Language[], name: string): Language | undefined {
  const owner = (extension: string): Language | undefined =>
    languages.find(({ extensions }) => extensions.includes(extension));
  return owner(extname(name)) ?? owner(extname(name).toLowerCase());
}

/** Whether a file of this name may be in the language: its own extension, or that of the language it is a dialect of. */
export function canBeIn(language: Language, languages: readonly Language[], name: string): boolean {
  const { id } = languageOfName(languages, name) ?? {};
  return (
    language.extensions.includes(extname(name)) || (id !== undefined && [language.id, language.dialectOf].includes(id))
  );
}

/** What follows the dot in "2206. Break the wall" or "try.2" is part of the name. */
export function hasExtension(name: string): boolean {
  return /^\.[a-z][a-z\d+]{0,5}$/i.test(extname(name));
}

export function isNativeExecutable(bytes: Buffer): boolean {
  const magic = bytes.toString('hex', 0, 4);
  return process.platform === 'darwin' ? ['cffaedfe', 'cafebabe'].includes(magic) : magic === '7f454c46';
}
