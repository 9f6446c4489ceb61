import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join, parse, posix } from 'node:path';
import { CEILINGS, refuseAbove } from '../base/ceilings.ts';
import { headOf } from '../base/content.ts';
import { decodeText } from '../base/encoding.ts';
import { systemCodeOf, UsageError } from '../base/errors.ts';
import { displayPath, filesBelow, isInside, statOf } from '../base/files.ts';
import { detectLanguage, hasExtension, isNativeExecutable, languageOfName } from './detect.ts';
import { languageNamed } from './registry.ts';
import type { Language, Source, SourceRef } from './types.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm;
const HAS_MAIN = /\bmain\s*\(|__main__/;

/** Reads a program as it was saved, and works out its language. */
export async function readSource(
  ref: SourceRef,
  languages: readonly Language[],
  includePaths: readonly string[],
): Promise<Source> {
  const source = statOf(ref.path)?.isDirectory() ? await readFolder(ref, languages) : await readFile(ref, languages);
  addHeaders(source.text, '', source.companions, ref.includeFrom ?? [], includePaths);
  return source;
}

async function readFile({ path, language: named }: SourceRef, languages: readonly Language[]): Promise<Source> {
  const name = basename(path).normalize('NFC');
  const chosen = named === undefined ? undefined : languageNamed(languages, named);
  const saved = readChecked(path);
  if (isNativeExecutable(saved))
    return { name, language: languageNamed(languages, 'executable'), bytes: saved, text: '', companions: {} };

  const text = await decodeText(saved);
  if (!/\S/.test(text)) throw new UsageError('empty-file', `${displayPath(path)} is empty: save your program first`);
  const language = chosen ?? detectLanguage(languages, name, text);
  if (language && language.id !== 'executable')
    return { name, language, bytes: Buffer.from(text), text, companions: {} };

  if (text.includes('\0') || language) {
    throw new UsageError(
      'unknown-language',
      `${displayPath(path)} is not an executable for this system: pass its source instead`,
    );
  }
  const cause = hasExtension(name) ? `no language has the extension ${extname(name)}` : 'its language is not clear';
  throw new UsageError(
    'unknown-language',
    `${displayPath(path)}: ${cause}; pass --lang, or add the language to judge.config.json`,
  );
}

function readChecked(path: string): Buffer {
  const shown = displayPath(path);
  const stats = statOf(path);
  if (!stats) throw new UsageError('missing-file', `${shown}: no such file`);
  if (!stats.isFile()) throw new UsageError('not-a-file', `${shown} is not a regular file`);
  try {
    if (isNativeExecutable(headOf({ path }, 4)))
      refuseAbove(CEILINGS.executableBytes, stats.size, shown, 'an executable');
    else refuseAbove(CEILINGS.sourceBytes, stats.size, shown, 'a source file');
    return readFileSync(path);
  } catch (error) {
    throw systemCodeOf(error) === 'EACCES' ? new UsageError('unreadable-file', `${shown}: permission denied`) : error;
  }
}

/** A program of several files, as problem packages have them. */
async function readFolder(ref: SourceRef, languages: readonly Language[]): Promise<Source> {
  const names = filesBelow(ref.path);
  const companions = Object.fromEntries(
    names.map((name) => [
      name,
      statOf(join(ref.path, name))?.size ? readChecked(join(ref.path, name)) : Buffer.alloc(0),
    ]),
  );
  if (names.includes('run') || names.includes('build')) {
    const text = `#!/bin/sh\n# It may use python3, cc or c++ \nexec "$(dirname "$0")/run" "$@"\n`;
    return {
      name: basename(ref.path),
      language: languageNamed(languages, 'script'),
      bytes: Buffer.from(text),
      text,
      companions,
    };
  }
  const sources = names.filter((name) => languageOfName(languages, name));
  const isImported = (name: string): boolean =>
    sources.some((other) =>
      new RegExp(`^\\s*(import|from)\\s+${parse(name).name.replace(/\W/g, '.')}\\b`, 'm').test(
        String(companions[other]),
      ),
    );
  const main =
    sources.find((name) => /^(__main__|main)\.\w+$/i.test(name)) ??
    sources.find((name) => HAS_MAIN.test(String(companions[name]))) ??
    sources.find((name) => !isImported(name)) ??
    sources[0];
  if (!main) throw new UsageError('unknown-language', `${displayPath(ref.path)} holds no source in a known language`);
  delete companions[main];
  return { ...(await readFile({ ...ref, path: join(ref.path, main) }, languages)), companions };
}

/** Headers such as testlib.h travel with the source, so that the compiler needs no access to where they lie. */
function addHeaders(
  text: string,
  from: string,
  headers: Record<string, Buffer>,
  own: readonly string[],
  shared: readonly string[],
): void {
  if (own.length + shared.length === 0) return;
  for (const [, included = ''] of text.matchAll(INCLUDE)) {
    for (const name of new Set([posix.join(from, included), posix.normalize(included)])) {
      const folder =
        own.find((each) => holds(each, name)) ?? shared.find((each) => holds(each, name) && isLibrary(each, name));
      if (!folder || name in headers) continue;
      headers[name] = readChecked(join(folder, name));
      addHeaders(headers[name].toString('latin1'), dirname(name), headers, own, shared);
    }
  }
}

/** Submissions share the include paths, which may also hold answers, references and other submissions. */
function isLibrary(folder: string, name: string): boolean {
  if (/(^|\/)(reference|generators|cases)\//.test(name)) return false;
  if (/\.(h|hh|hpp|hxx|tcc|inc)$/.test(name)) return true;
  return (
    /^(\.(c|cc|cpp|cxx))?$/.test(extname(name)) && !HAS_MAIN.test(readChecked(join(folder, name)).toString('latin1'))
  );
}

function holds(folder: string, name: string): boolean {
  const path = join(folder, name);
  return (
    !name.startsWith('..') &&
    !name.startsWith('/') &&
    statOf(path)?.isFile() === true &&
    isInside(realpathSync(folder), realpathSync(path))
  );
}
