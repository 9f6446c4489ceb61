import { posix } from 'node:path';
import { canBeIn } from '../detect.ts';
import type { AddedFiles, Source } from '../types.ts';
import type { Reading } from './file.ts';
import { placeOf, reachedFrom, shallowestFirst, textsOf, unimported } from './files.ts';
import { type Grader, givingWay, nameNeeded, readGrader } from './grader.ts';

/** The source with the files that a problem adds. `stems` are further names by which those may import it. */
export async function withAdded(
  source: Source,
  added: AddedFiles,
  reading: Reading,
  stems: readonly string[] = [],
): Promise<Source> {
  const { language } = source;
  if (language.id === 'executable') return source;
  const grader = await readGrader(language, added, reading, stems);
  if (!grader) return { ...source, note: missingGrader(source, added) ?? source.note };

  const isSource = (name: string): boolean => canBeIn(language, reading.languages, name);
  const own = source.savedAs ? asSolution(source, grader, isSource) : source;
  const place = placeOf(own);
  // The grader goes where the solution is, so that both find their neighbours.
  const home = place.slice(0, -(nameNeeded(grader, place) ?? posix.basename(place)).length);
  const placed = <T>(byName: Record<string, T>): Record<string, T> =>
    Object.fromEntries(
      Object.entries(byName).flatMap(([name, value]) => {
        // Data is also looked for where the program runs.
        const isCode = isSource(name) || language.parts?.test(name);
        return (isCode ? [home + name] : [name, home + name]).map((path) => [path, value]);
      }),
    );
  const files = placed(grader.files);
  const savedAs = nameFor(own, grader, home, (name) => !(name in files || name in own.companions));
  const ownPath = own.paths?.[place];
  const { driver } = grader;
  return {
    ...own,
    savedAs,
    companions: { ...own.companions, ...files },
    entrypoint: driver !== undefined && driver in grader.files ? home + driver : (driver ?? own.entrypoint),
    paths: { ...own.paths, ...placed(grader.addition.files), ...(ownPath && { [savedAs]: ownPath }) },
    ownCode: own.ownCode?.filter((name) => !(name in files)),
  };
}

/** For a solution that only defines a function, in a language for which nothing calls it. */
function missingGrader({ language, text }: Source, added: AddedFiles): string | undefined {
  const isWhole = language.hasMain?.(text) ?? language.runsWhenLoaded?.(text) ?? true;
  const served = Object.keys(added);
  return isWhole || served.length === 0
    ? undefined
    : `the problem has no grader for ${language.name}, only for ${served.join(', ')}`;
}

/** A folder without what gives way, whose main file is the one that the grader needs, or else one that none imports. */
function asSolution(source: Source, grader: Grader, isSource: (name: string) => boolean): Source {
  const { language, ownCode = [] } = source;
  const place = placeOf(source);
  const all = new Map([...textsOf(source, place)].filter(([name]) => !ownCode.includes(name)));
  const gone = givingWay(grader, all, (name) => name === place || isSource(name));
  const texts = new Map([...all].filter(([name]) => !gone.includes(name)));
  const nearestFirst = [...reachedFrom(language, all, [place]), ...shallowestFirst(texts.keys())].filter((name) =>
    texts.has(name),
  );
  const roots = unimported(language, texts);
  const sources = nearestFirst.filter((name) => name === place || (isSource(name) && /\S/.test(texts.get(name) ?? '')));
  const name =
    (grader.driver === undefined ? undefined : sources.find((each) => nameNeeded(grader, each))) ??
    sources.find((each) => each === place || roots.includes(each)) ??
    sources[0] ??
    place;

  const files: Record<string, Buffer> = { [place]: source.bytes, ...source.companions };
  const companions = Object.fromEntries(
    Object.entries(files).filter(([each]) => each !== name && !gone.includes(each)),
  );
  if (name === place) return { ...source, companions };
  const bytes = files[name] ?? Buffer.alloc(0);
  return { ...source, name, savedAs: name, bytes, text: bytes.toString(), companions };
}

/** The name by which the grader knows the solution, or else its own, unless another file has that. */
function nameFor(source: Source, grader: Grader, home: string, isFree: (name: string) => boolean): string {
  const place = placeOf(source);
  const extension = posix.extname(place) || (source.language.extensions[0] ?? '');
  const { addition, imported, solutionName = '' } = grader;
  const { name: stem } = posix.parse(solutionName);
  const isImported = imported.includes(place.slice(home.length));
  const alike = imported.find((name) => posix.basename(name) === stem + extension);
  const meant = addition.submissionName ?? (isImported ? undefined : alike);
  return [...(meant === undefined ? [] : [home + meant]), place].find(isFree) ?? `${home}submission${extension}`;
}
