import { posix } from 'node:path';
import { canBeIn } from '../detect.ts';
import type { AddedFiles, Addition, Language, Source } from '../types.ts';
import { type Reading, readChecked, readText } from './file.ts';
import { placeOf, type Texts } from './files.ts';

/** Where a language has no `main`, an added file of such a name is the one to start. */
const DRIVER_NAME = /(^|\/)(__main__|main|grader|stub)\.\w+$/i;
const USUAL_STEMS = ['solution', 'submission'];

export function additionFor({ id, dialectOf }: Language, added: AddedFiles = {}): Addition | undefined {
  return added[id] ?? added[dialectOf ?? id] ?? added.default;
}

/** The source with the files that a problem adds. `stems` are further names by which those may import it. */
export async function withAdded(
  source: Source,
  added: AddedFiles,
  reading: Reading,
  stems: readonly string[] = [],
): Promise<Source> {
  const { language } = source;
  const addition = additionFor(language, added);
  if (language.id === 'executable') return source;
  if (!addition) return { ...source, note: missingGrader(source, added) };

  const files: Record<string, Buffer> = {};
  const texts = new Map<string, string>();
  for (const [name, path] of Object.entries(addition.files)) {
    const file = canBeIn(language, reading.languages, name) ? await readText(path, reading) : undefined;
    files[name] = file?.bytes ?? readChecked(path);
    if (file) texts.set(name, file.text);
  }
  const isDriver = (name: string): boolean => language.hasMain?.(texts.get(name) ?? '') ?? DRIVER_NAME.test(name);
  const drivers = [...texts.keys()].filter(isDriver);
  const driver = addition.entrypoint ?? drivers.find((name) => DRIVER_NAME.test(name)) ?? drivers[0];

  const own = withoutOwnDriver(source, files, driver !== undefined, reading);
  const savedAs = nameAmong(own, addition, texts, stems);
  const ownPath = own.paths?.[placeOf(own)];
  const companions = Object.entries({ ...own.companions, ...files }).filter(([name]) => name !== savedAs);
  return {
    ...own,
    savedAs,
    companions: Object.fromEntries(companions),
    entrypoint: driver ?? own.entrypoint,
    paths: { ...own.paths, ...addition.files, ...(ownPath && { [savedAs]: ownPath }) },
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

/** A folder often holds the sample grader that it was tried with. Then the solution is another of its files. */
function withoutOwnDriver(
  source: Source,
  files: Record<string, Buffer>,
  isDriven: boolean,
  { languages }: Reading,
): Source {
  const { language } = source;
  const clashes =
    isDriven && !language.startsInClass && (language.hasMain?.(source.text) ?? DRIVER_NAME.test(source.name));
  if (!clashes && !(placeOf(source) in files)) return source;
  const isOwnSource = (name: string): boolean =>
    canBeIn(language, languages, name) && !(name in files) && !source.ownCode?.includes(name);
  const name = source.savedAs && Object.keys(source.companions).find(isOwnSource);
  if (!name) return source;
  const { [name]: bytes = Buffer.alloc(0), ...companions } = source.companions;
  return { ...source, name, savedAs: name, bytes, text: bytes.toString(), companions };
}

/** The name by which the added files know the solution, or else its own, unless one of them has that. */
function nameAmong(
  source: Source,
  { files, submissionName }: Addition,
  texts: Texts,
  stems: readonly string[],
): string {
  const { language, companions } = source;
  const place = placeOf(source);
  const extension = posix.extname(place) || (language.extensions[0] ?? '');
  const imported = [...texts]
    .flatMap(([name, text]) => language.imports?.(text, posix.dirname(name)) ?? [])
    .map(({ name }) => name);
  const likely = [posix.parse(place).name, ...USUAL_STEMS, ...stems];
  const isFree = (name: string): boolean => !(name in files || name in companions);
  const isMeant = (name: string): boolean =>
    isFree(name) && likely.includes(posix.parse(name).name) && posix.extname(name) === extension;
  const meant = submissionName ?? (imported.includes(place) && isFree(place) ? place : imported.find(isMeant));
  return [meant, place].find((name) => name !== undefined && isFree(name)) ?? `submission${extension}`;
}
