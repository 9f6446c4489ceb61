import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CEILINGS } from '../../base/ceilings.ts';
import { decode } from '../../base/encoding.ts';
import { filesBelow } from '../../base/files.ts';
import { remember } from '../../base/memo.ts';
import { languageOfName } from '../detect.ts';
import type { Language } from '../types.ts';
import { reachedFrom, shallowestFirst, type Texts, unimported } from './files.ts';

export interface FolderProgram {
  language: Language;
  /** The file in which it starts. */
  entrypoint: string;
  /** Its sources, the entry point first. Headers are not listed. */
  files: string[];
}

const CLUTTER = /(^|\/)(__MACOSX|__pycache__|node_modules|venv|CMakeFiles|obj\/(Debug|Release))\//;

/** What a tool left in a folder of sources. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

/** The programs that a folder's sources form, one for each entry point. Files with no `main` among them form one. */
export async function programsIn(
  folder: string,
  languages: readonly Language[],
  names: readonly string[] = filesBelow(folder).filter(
    (name) => !isClutter(name) && lstatSync(join(folder, name)).isFile(),
  ),
): Promise<FolderProgram[]> {
  const byLanguage = new Map<Language, Map<string, string>>();
  for (const name of names) {
    const language = languageOfName(languages, name);
    const text = language && (await textAt(join(folder, name)));
    if (language && text) remember(byLanguage, language, () => new Map<string, string>()).set(name, text);
  }
  const started = [...byLanguage].flatMap(([language, texts]) => programsOf(language, texts));
  // A script beside a program is there to build or try it.
  const proper = started.filter(({ language }) => language.id !== 'script');
  if (proper.length > 0) return proper;
  const unstarted = [...byLanguage].flatMap(([language, texts]) => {
    const [entrypoint = '', ...others] = new Set([...shallowestFirst(unimported(language, texts)), ...texts.keys()]);
    return language.id === 'script' ? [] : [{ language, entrypoint, files: [entrypoint, ...others] }];
  });
  return unstarted.length > 0 ? unstarted : started;
}

/** The files in which a program may start. */
export function entrypointsOf(language: Language, texts: Texts): string[] {
  const roots = unimported(language, texts);
  const { hasMain, runsWhenLoaded } = language;
  if (hasMain) return roots.filter((name) => hasMain(texts.get(name) ?? ''));
  const doesWork = (name: string): boolean => runsWhenLoaded?.(texts.get(name) ?? '') ?? true;
  // Modules that import each other leave no root.
  return (roots.some(doesWork) ? roots : [...texts.keys()]).filter(doesWork);
}

function programsOf(language: Language, texts: Texts): FolderProgram[] {
  const entrypoints = entrypointsOf(language, texts);
  const shared = language.hasMain ? [...texts.keys()].filter((name) => !entrypoints.includes(name)) : [];
  return entrypoints.map((entrypoint) => ({
    language,
    entrypoint,
    files:
      entrypoints.length === 1
        ? [...new Set([entrypoint, ...texts.keys()])]
        : reachedFrom(language, texts, [entrypoint, ...shared]),
  }));
}

/** A file that is blank, too large or unreadable starts nothing. Reading the program reports it, if it matters. */
export async function textAt(path: string): Promise<string | undefined> {
  try {
    if (lstatSync(path).size > CEILINGS.sourceBytes) return undefined;
    const { text } = await decode(readFileSync(path));
    return /\S/.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}
