import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, posix, resolve } from 'node:path';
import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import { headOf } from '../../base/content.ts';
import { decodeText } from '../../base/encoding.ts';
import { UsageError } from '../../base/errors.ts';
import { entriesOf, statOf } from '../../base/files.ts';
import { remember } from '../../base/memo.ts';
import { plural } from '../../base/units.ts';
import { languageOfName } from '../../language/detect.ts';
import type { Language, SourceRef } from '../../language/types.ts';

/** A file or folder of a package. `name` is its path from the package's root. */
export interface Member {
  name: string;
  isFolder: boolean;
}

const MAX_DEPTH = 16;

/** A reader's only way to a package's files: it hands out no path that leads outside, and gathers the warnings. */
export class Package {
  readonly root: string;
  readonly id: string;
  readonly #shown: string;
  readonly #languages: readonly Language[];
  readonly #warnings = new Set<string>();
  readonly #leftOut: string[] = [];
  readonly #realFolders = new Map<string, string | undefined>();
  #listed = 0;

  constructor(root: string, id: string, shown: string, languages: readonly Language[]) {
    this.root = realpathSync(root);
    this.id = id;
    this.#shown = shown;
    this.#languages = languages;
  }

  /** Undefined if there is no such file or folder. */
  find(name: string): string | undefined {
    const path = resolve(this.root, name);
    const real = this.#holds(path) ? this.#realPathOf(path) : path;
    if (real === undefined) return undefined;
    if (this.#holds(real)) return path;
    throw new UsageError('bad-package', `${this.#shown}: ${name} leads outside the package: copy it in instead`);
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

  /** In natural order, without hidden entries; empty if there is no such folder. */
  list(folder: string): Member[] {
    const path = this.find(folder);
    const entries = path ? entriesOf(path) : [];
    // Links to folders can make a small package endless.
    this.#listed += entries.length;
    if (folder.split('/').length > MAX_DEPTH || this.#listed > 10 * CEILINGS.cases)
      throw this.error(
        folder,
        'there are too many files or levels of folders: does a link lead back to its own folder?',
      );
    return entries.map((entry) => {
      const name = folder ? `${folder}/${entry.name}` : entry.name;
      const stats = entry.isSymbolicLink() ? statOf(this.require(name)) : entry;
      if (!stats?.isDirectory() && !stats?.isFile()) throw this.error(name, 'not a regular file');
      return { name, isFolder: stats.isDirectory() };
    });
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
    return decodeText(readFileSync(path));
  }

  /** A program that the problem can do without: one in a language that we lack is named and left out. */
  program(name: string, includeFrom: string[] = []): SourceRef | undefined {
    const path = this.require(name);
    const files = this.filesAt(name);
    const hasScript = files.some((file) => file === `${name}/run` || file === `${name}/build`);
    if (hasScript || files.some((file) => this.#isKnownSource(file)))
      return { path, includeFrom: [dirname(path), ...includeFrom] };
    this.leaveOut(name);
    return undefined;
  }

  /** A program without which there are no verdicts. `role` is such as "the checker". */
  requireProgram(name: string, role: string, includeFrom: string[] = []): SourceRef {
    const program = this.program(name, includeFrom);
    if (program) return program;
    throw this.unsupported(name, `${role} is in an unknown language: add it to languages in judge.config.json`);
  }

  leaveOut(name: string): void {
    this.#leftOut.push(name);
  }

  /** Names a feature that is not honoured. */
  warn(name: string, message: string): void {
    this.#warnings.add(`${this.show(name)}: ${message}`);
  }

  warnings(): string[] {
    const names = [...new Set(this.#leftOut)];
    if (names.length === 0) return [...this.#warnings];
    const leftOut = `${plural(names.length, 'program')} in a language that this judge lacks`;
    return [...this.#warnings, `${this.#shown}: left out ${leftOut}: ${names.join(', ')}`];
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

  /** For a path that is already normal; `isInside` would normalise it again, at more cost than all else here. */
  #holds(path: string): boolean {
    return path === this.root || path.startsWith(`${this.root}/`);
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

  #isKnownSource(name: string): boolean {
    const firstLine =
      headOf({ path: resolve(this.root, name) }, 100)
        .toString()
        .split('\n')[0] ?? '';
    if (/^#!.*python2/.test(firstLine)) return false;
    return (
      Boolean(languageOfName(this.#languages, name)) || (!basename(name).includes('.') && firstLine.startsWith('#!'))
    );
  }
}
