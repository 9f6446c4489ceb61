import { type Dirent, lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, posix, relative, resolve } from 'node:path';
import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import { decodeText } from '../../base/encoding.ts';
import { UsageError } from '../../base/errors.ts';
import { entriesOf, statOf } from '../../base/files.ts';
import { remember } from '../../base/memo.ts';
import { plural } from '../../base/units.ts';
import type { Language } from '../../language/types.ts';
import type { Problem } from '../types.ts';

/** A file or folder of a package. `name` is its path from the package's root. */
export interface Member {
  name: string;
  isFolder: boolean;
  /** Where it leads, if it is a link. */
  target?: string;
}

export interface Surroundings {
  /** The repository or archive around the package. Links may lead to its files. */
  repository?: string;
  encoding?: string;
}

const MAX_DEPTH = 16;

/** A reader's only way to a package's files: it hands out no path that leads outside, and gathers the warnings. */
export class Package {
  readonly root: string;
  readonly id: string;
  readonly languages: readonly Language[];
  /** Names that the format tells a judge to ignore. */
  isStray: (name: string) => boolean = () => false;
  readonly #shown: string;
  readonly #surroundings: Surroundings;
  readonly #warnings = new Set<string>();
  readonly #verifyWarnings = new Set<string>();
  readonly #leftOut = new Set<string>();
  readonly #realFolders = new Map<string, string | undefined>();
  #listed = 0;

  constructor(root: string, id: string, shown: string, languages: readonly Language[], around: Surroundings = {}) {
    this.root = realpathSync(root);
    this.id = id;
    this.languages = languages;
    this.#shown = shown;
    this.#surroundings = around;
  }

  /** Undefined if there is no such file or folder. */
  find(name: string): string | undefined {
    const path = resolve(this.root, name);
    if (!isAtOrBelow(this.root, path)) throw this.#leadsOutside(name);
    const real = this.#realPathOf(path);
    if (real === undefined) return undefined;
    if (isAtOrBelow(this.root, real) || this.#isShared(real)) return path;
    throw this.#leadsOutside(name);
  }

  require(name: string): string {
    const path = this.find(name);
    if (path) return path;
    throw this.error(name, 'the file is missing');
  }

  /** For a name that `list` gave, and so has checked. */
  pathOf(name: string): string {
    return `${this.root}/${name}`;
  }

  /**
   * In natural order, without hidden entries; empty if there is no such folder. A link that is broken or leads outside
   * is an error if it `matters`, and is otherwise left out.
   */
  list(folder: string, matters: (name: string) => boolean = () => true): Member[] {
    const path = this.find(folder);
    const entries = path ? entriesOf(path) : [];
    // Links to folders can make a small package endless.
    this.#listed += entries.length;
    if (folder.split('/').length > MAX_DEPTH || this.#listed > 10 * CEILINGS.cases)
      throw this.error(
        folder,
        'there are too many files or levels of folders: does a link lead back to its own folder?',
      );
    return entries.flatMap((entry) => {
      const name = folder ? `${folder}/${entry.name}` : entry.name;
      const isGarbled = entry.name.includes('\uFFFD') && !statOf(this.pathOf(name));
      if (isGarbled || this.isStray(entry.name)) {
        this.#nameIgnored(name, entry.isDirectory(), isGarbled ? 'is not UTF-8' : 'is not one that the format allows');
        return [];
      }
      const read = (): Member => this.#memberOf(name, entry);
      return (matters(name) ? read() : this.optional(read)) ?? [];
    });
  }

  /** For a part that no submission's result depends on: if it cannot be read, `verify` says so. */
  optional<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.#verifyWarnings.add(`left out: ${error.message}`);
      return undefined;
    }
  }

  /** The names of all files in a folder and its subfolders; for a file, its own. */
  filesAt(name: string): string[] {
    if (!statOf(this.require(name))?.isDirectory()) return [name];
    return this.list(name).flatMap((member) => (member.isFolder ? this.filesAt(member.name) : [member.name]));
  }

  async text(name: string): Promise<string | undefined> {
    const path = this.find(name);
    if (!path) return undefined;
    const stats = statOf(path);
    if (!stats?.isFile()) throw this.error(name, 'not a regular file');
    refuseAbove(8 * CEILINGS.sourceBytes, stats.size, this.show(name), 'a description');
    return decodeText(readFileSync(path), this.#surroundings.encoding);
  }

  /** Names a feature that is not honoured, where a submission's result may depend on it. */
  warn(name: string, message: string): void {
    this.#warnings.add(`${this.show(name)}: ${message}`);
  }

  /** Names something that only `judge verify` would have checked. */
  warnInVerify(name: string, message: string): void {
    this.#verifyWarnings.add(`${this.show(name)}: ${message}`);
  }

  leaveOut(name: string): void {
    this.#leftOut.add(name);
  }

  warnings(): Pick<Problem, 'warnings' | 'verifyWarnings'> {
    const names = [...this.#leftOut];
    const leftOut = `left out ${plural(names.length, 'program')} in a language that this judge lacks`;
    const last = names.length > 0 ? [`${this.#shown}: ${leftOut}: ${names.join(', ')}`] : [];
    return { warnings: [...this.#warnings], verifyWarnings: [...this.#verifyWarnings, ...last] };
  }

  error(name: string, cause: string, line?: number): UsageError {
    return new UsageError('bad-package', `${this.show(name)}${line ? ` line ${line}` : ''}: ${cause}`);
  }

  /** For a feature whose neglect would give wrong verdicts. */
  unsupported(name: string, cause: string): UsageError {
    return new UsageError('unsupported-package', `${this.show(name)}: ${cause}`);
  }

  show(name: string): string {
    return posix.join(this.#shown, name);
  }

  #memberOf(name: string, entry: Dirent): Member {
    const isLink = entry.isSymbolicLink();
    if (isLink && !this.find(name))
      throw this.error(name, `it is a link to ${readlinkSync(this.pathOf(name))}, which does not exist`);
    const stats = isLink ? statOf(this.pathOf(name)) : entry;
    if (!stats?.isDirectory() && !stats?.isFile()) throw this.error(name, 'not a regular file');
    return { name, isFolder: stats.isDirectory(), target: isLink ? realpathSync.native(this.pathOf(name)) : undefined };
  }

  #nameIgnored(name: string, isFolder: boolean, flaw: string): void {
    const message = `ignored, since its name ${flaw}`;
    if (name.startsWith('submissions/')) this.warnInVerify(name, message);
    else if (isFolder || name.endsWith('.in')) this.warn(name, message);
  }

  /** Contests keep one testlib.h for all their problems. Hidden files, such as `.git` and `.env`, stay closed. */
  #isShared(real: string): boolean {
    const { repository } = this.#surroundings;
    return repository !== undefined && isAtOrBelow(repository, real) && !/(^|\/)\./.test(relative(repository, real));
  }

  #leadsOutside(name: string): UsageError {
    return new UsageError('bad-package', `${this.#shown}: ${name} leads outside the package: copy it in instead`);
  }

  /** Thousands of tests share a few folders, so each folder is resolved once. */
  #realPathOf(path: string): string | undefined {
    const resolved = (link: string): string | undefined => statOf(link) && realpathSync.native(link);
    const folder = remember(this.#realFolders, dirname(path), () =>
      statOf(dirname(path))?.isDirectory() ? resolved(dirname(path)) : undefined,
    );
    const stats = folder && lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    return stats.isSymbolicLink() ? resolved(path) : `${folder}/${basename(path)}`;
  }
}

/** For paths that are already normal; `isInside` would normalise them again, at more cost than all else here. */
function isAtOrBelow(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}
