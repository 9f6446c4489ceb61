import { basename, dirname, join } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { displayPath, statOf, userFolder, userPath } from '../base/files.ts';
import { once } from '../base/memo.ts';
import { didYouMean } from '../base/suggest.ts';
import { bundledWorkspace, CONFIG_NAME, openWorkspace, type Workspace } from '../config/workspace.ts';
import type { Builder } from '../language/builder.ts';
import { readCaseFolder } from './case-folder.ts';
import { onlyExtends, readExtended } from './extend-bundled.ts';
import { PROBLEM_FOLDERS, problemIdsIn, readWorkspaceProblem } from './from-workspace.ts';
import { blankProblem, type Problem } from './types.ts';

export interface CatalogEntry {
  id: string;
  aliases: string[];
  read(): Problem;
}

/** The problems within reach: the user's workspace, the bundled ones, and any folder or package by its path. */
export class Catalog {
  readonly #workspace: Workspace | undefined;
  readonly #builder: Builder;

  constructor(workspace: Workspace | undefined, builder: Builder) {
    this.#workspace = workspace;
    this.#builder = builder;
  }

  /** The user's own come first, and hide a bundled problem of the same id. */
  readonly entries = once(async (): Promise<CatalogEntry[]> => {
    const workspace = this.#workspace;
    const bundled = workspace?.isBundled ? [] : this.#bundledEntries(await bundledWorkspace());
    const own = (workspace ? this.#entriesOf(workspace) : []).filter(
      ({ id }) => !(workspace && bundled.some((entry) => entry.id === id) && onlyExtends(workspace, id)),
    );
    const taken = new Set(own.flatMap(({ id, aliases }) => [id, ...aliases]));
    const free = bundled.filter(({ id }) => !taken.has(id));
    return [
      ...own,
      ...free.map((entry) => ({ ...entry, aliases: entry.aliases.filter((alias) => !taken.has(alias)) })),
    ];
  });

  /** By id, alias or path. */
  async find(name: string): Promise<Problem> {
    const entries = await this.entries();
    const isNamed = (candidate: string): boolean =>
      candidate.normalize('NFC').toLowerCase() === name.normalize('NFC').toLowerCase();
    const entry = entries.find(({ id }) => isNamed(id)) ?? entries.find(({ aliases }) => aliases.some(isNamed));
    if (entry) return entry.read();
    const path = userPath(name);
    if (statOf(path)) return this.#readPath(path);
    const ids = entries.map(({ id }) => id);
    throw new UsageError(
      'unknown-problem',
      `no problem or folder is named "${name}"${didYouMean(name, ids)}: the problems are ${ids.join(', ')}`,
    );
  }

  #entriesOf(workspace: Workspace): CatalogEntry[] {
    return problemIdsIn(workspace).map((id) => ({
      id,
      aliases: (workspace.config.problems?.[id]?.aliases ?? []).map(String),
      read: once(() => readWorkspaceProblem(workspace, id, this.#builder.languages)),
    }));
  }

  #bundledEntries(bundled: Workspace): CatalogEntry[] {
    const root = this.#workspace?.root ?? userFolder();
    return this.#entriesOf(bundled).map(({ id, aliases }) => {
      const settings = this.#workspace?.config.problems?.[id];
      return {
        id,
        aliases: [...aliases, ...(settings?.aliases ?? []).map(String)],
        read: once(() => readExtended(bundled, id, { root, settings }, this.#builder.languages)),
      };
    });
  }

  async #readPath(path: string): Promise<Problem> {
    const config = join(path, '../..', CONFIG_NAME);
    if (
      PROBLEM_FOLDERS.some((kind) => kind === basename(dirname(path))) &&
      statOf(config) &&
      statOf(path)?.isDirectory()
    ) {
      return readWorkspaceProblem(await openWorkspace(config), basename(path), this.#builder.languages);
    }
    const { readForeign } = await import('./foreign/read.ts');
    return (await readForeign(path, this.#builder.languages)) ?? problemOfFolder(path);
  }
}

/** A plain folder of cases. */
export function problemOfFolder(path: string): Problem {
  const stats = statOf(path);
  if (!stats?.isDirectory())
    throw new UsageError('bad-cases', `${displayPath(path)}: ${stats ? 'not a folder' : 'no such folder'}`);
  const found = readCaseFolder(path);
  if (found.cases.length === 0) {
    throw new UsageError(
      'bad-cases',
      `${displayPath(path)} has no cases: it needs NAME.in files, each with a NAME.out or NAME.ans`,
    );
  }
  return { ...blankProblem(basename(path), 'folder', path), ...found };
}
