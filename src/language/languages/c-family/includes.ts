import { delimiter, posix, resolve } from 'node:path';
import { userFolder } from '../../../base/files.ts';
import { searchFor, type Texts } from '../../source/files.ts';
import type { Extras, Import } from '../../types.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]/gm;
const PATH_FLAG = /^(-I|-isystem|-iquote|-idirafter|-L)(.*)$/;
const PATH_VARIABLES = ['CPATH', 'CPLUS_INCLUDE_PATH', 'C_INCLUDE_PATH'];

export function includesIn(text: string, folder: string): Import[] {
  return [...text.matchAll(INCLUDE)].flatMap(([, opening, name = '']) =>
    posix.isAbsolute(name)
      ? []
      : [
          { name: posix.join(folder, name), isSearched: opening === '<' },
          { name: posix.normalize(name), isSearched: true },
        ],
  );
}

/** The program's own folders that its includes need. They never hide a system header from `<...>`. */
export function ownHeaderFolders(texts: Texts, main: string): [flag: string, folder: string][] {
  const folders = new Map<string, [string, string]>();
  for (const [importer, text] of texts) {
    for (const [, opening, written = ''] of text.matchAll(INCLUDE)) {
      const name = posix.normalize(written);
      const searched = ['.', posix.dirname(main), ...(opening === '"' ? [posix.dirname(importer)] : [])];
      const isFound = searched.some((folder) => texts.has(posix.join(folder, name)));
      const folder = isFound ? undefined : searchFor(name, texts, importer)?.slice(0, -name.length - 1);
      if (folder) folders.set(opening + folder, [opening === '"' ? '-iquote' : '-idirafter', folder]);
    }
  }
  return [...folders.values()];
}

export function includeFolders(extras: Extras): string[] {
  const { folders } = splitPathFlags(extras.flags ?? [], extras);
  return folders.filter(([flag]) => flag !== '-L').map(([, folder]) => folder);
}

/** A build runs in a folder of its own and a clean environment, so each search path becomes a flag with a full path. */
export function splitPathFlags(
  flags: readonly string[],
  { env }: Extras = {},
): { folders: [flag: string, folder: string][]; others: string[] } {
  const { folders, others } = pathFlagsAmong(flags);
  for (const name of PATH_VARIABLES) {
    const paths = (env?.[name] ?? process.env[name] ?? '').split(delimiter).filter(Boolean);
    for (const path of paths) folders.push(['-isystem', resolve(userFolder(), path)]);
  }
  return { folders, others };
}

/** The flags and environment of a config, in which a relative search path starts from the config's folder. */
export function withFullSearchPaths({ flags, env }: Extras, locate: (path: string) => string): Extras {
  const { folders, others } = pathFlagsAmong(flags ?? []);
  const located = Object.entries(env ?? {}).map(([name, value]) => [
    name,
    PATH_VARIABLES.includes(name) ? value.split(delimiter).map(locate).join(delimiter) : value,
  ]);
  return {
    ...(flags && { flags: [...others, ...folders.flatMap(([flag, folder]) => [flag, locate(folder)])] }),
    ...(env && { env: Object.fromEntries(located) }),
  };
}

function pathFlagsAmong(flags: readonly string[]): ReturnType<typeof splitPathFlags> {
  const folders: [string, string][] = [];
  const others: string[] = [];
  for (let at = 0; at < flags.length; at++) {
    const [, flag, joined] = PATH_FLAG.exec(flags[at] ?? '') ?? [];
    if (flag) folders.push([flag, joined || (flags[++at] ?? '')]);
    else others.push(flags[at] ?? '');
  }
  return { folders, others };
}
