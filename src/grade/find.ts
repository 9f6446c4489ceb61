import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join, relative, sep } from 'node:path';
import { Interrupted, messageOf, systemCodeOf, UsageError } from '../base/errors.ts';
import { displayPath, existingPath, isInside, naturalOrder, statOf, userPath } from '../base/files.ts';
import { hasExtension, languageOfName } from '../language/detect.ts';
import { languageNamed } from '../language/registry.ts';
import type { Language } from '../language/types.ts';
import { PROBLEM_FOLDERS } from '../problem/from-workspace.ts';
import type { Problem } from '../problem/types.ts';
import type { Session } from '../session/session.ts';
import { type Allowance, fullAllowance, openArchive, type Unpacked } from './archive.ts';
import type { GradeOptions } from './options.ts';
import type { SkippedFile } from './result.ts';

/** A file that may be a submission. */
export interface FoundFile {
  /** Where its bytes are. */
  location: string;
  /** Where the user sees it; a zip counts as a folder. */
  path: string;
  /** The folder or zip that holds all that was asked for. */
  root: string;
  /** It was named outright, not met on a walk. */
  isNamed: boolean;
  language?: string;
}

const CLUTTER_FOLDERS = new Set(['__MACOSX', '__pycache__', 'node_modules']);
const PROJECT_FILES = /^(readme|licen[cs]e|copying|changelog|makefile|dockerfile|codeowners|gradlew|mvnw)$/i;
/** A class's zip holds a zip for each student, and no honest one goes deeper. */
const MAX_ZIP_DEPTH = 2;

/** Walks the paths in natural order. Whatever is passed over is listed, a folder as one entry. */
export async function findFiles(
  session: Session,
  options: GradeOptions,
  named: Problem | undefined,
): Promise<{ files: FoundFile[]; skipped: SkippedFile[] }> {
  // An error about such a path would show its password.
  if (options.paths.some((path) => /^rediss?:/.test(path)))
    throw new UsageError('bad-option', 'a Redis URL goes after --queue');
  const paths = options.paths.map(existingPath);
  const walk = new Walk(session, options, commonRoot(paths), named);
  for (const path of paths) {
    const isFolder = statOf(path)?.isDirectory();
    session.builder.hide(isFolder ? path : dirname(path));
    await (isFolder ? walk.folder(path, path, 0) : walk.file(path, path, 0, true));
  }
  return walk;
}

/** The path below the root, in composed Unicode. */
export function partsOf({ root, path }: FoundFile): string[] {
  return relative(root, path).normalize('NFC').split(sep);
}

function isZip(path: string): boolean {
  return extname(path).toLowerCase() === '.zip';
}

function commonRoot(paths: readonly string[]): string {
  const [first = sep] = paths;
  let root = statOf(first)?.isDirectory() || isZip(first) ? first : dirname(first);
  while (!paths.every((path) => isInside(root, path))) root = dirname(root);
  return root;
}

class Walk {
  readonly files: FoundFile[] = [];
  readonly skipped: SkippedFile[] = [];
  readonly #session: Session;
  readonly #root: string;
  readonly #language: Language | undefined;
  /** The problem's own files, which often lie among the submissions. */
  readonly #own: Set<string>;
  readonly #seen = new Set<string>();
  #allowance: Allowance = fullAllowance();

  constructor(session: Session, { language, cases, checker, interactor }: GradeOptions, root: string, named?: Problem) {
    this.#session = session;
    this.#root = root;
    this.#language = language === undefined ? undefined : languageNamed(session.builder.languages, language);
    const { workspace } = session;
    const own = [named?.casesFolder ?? named?.root, cases, checker, interactor].flatMap((path) =>
      path === undefined ? [] : userPath(path),
    );
    this.#own = new Set([...own, ...(workspace ? PROBLEM_FOLDERS.map((name) => join(workspace.root, name)) : [])]);
  }

  async folder(location: string, path: string, zipDepth: number): Promise<void> {
    if (this.#session.signal?.aborted) throw new Interrupted();
    let entries: Dirent[];
    try {
      entries = readdirSync(location, { withFileTypes: true }).sort((a, b) => naturalOrder(a.name, b.name));
    } catch (error) {
      return this.#skip(path, `the folder cannot be read (${systemCodeOf(error)})`);
    }
    for (const entry of entries) {
      const [below, shown] = [join(location, entry.name), join(path, entry.name)];
      const reason = this.#own.has(below) ? 'part of a problem' : reasonToPass(entry);
      if (reason) this.#skip(shown, reason);
      else await (entry.isDirectory() ? this.folder(below, shown, zipDepth) : this.file(below, shown, zipDepth, false));
    }
  }

  async file(location: string, path: string, zipDepth: number, isNamed: boolean): Promise<void> {
    if (!statOf(location)) return this.#skip(path, 'it cannot be opened: its name may not be UTF-8');
    const real = realpathSync.native(location);
    if (this.#seen.has(real)) return;
    this.#seen.add(real);
    if (isZip(path)) return this.#zip(location, path, zipDepth);

    const name = basename(path);
    const byName = languageOfName(this.#session.builder.languages, name);
    if (!isNamed && !byName && hasExtension(name))
      return this.#skip(path, `no language has the extension ${extname(name)}`);
    if (!isNamed && PROJECT_FILES.test(name)) return this.#skip(path, 'not a program');
    const given = this.#language;
    const fits =
      !byName || given?.extensions.includes(extname(name)) || (given?.id === 'pypy' && byName.id === 'python');
    this.files.push({ location, path, root: this.#root, isNamed, language: isNamed || fits ? given?.id : undefined });
  }

  async #zip(location: string, path: string, zipDepth: number): Promise<void> {
    if (zipDepth >= MAX_ZIP_DEPTH) return this.#skip(path, 'a zip inside two others');
    if (zipDepth === 0) this.#allowance = fullAllowance();
    let unpacked: Unpacked;
    try {
      unpacked = await openArchive(location, this.#allowance);
    } catch (error) {
      if (!(error instanceof UsageError) || path === this.#root) throw error;
      return this.#skip(path, messageOf(error).replace(`${displayPath(location)}: `, ''));
    }
    for (const { name, reason } of unpacked.refused)
      this.skipped.push({ path: `${displayPath(path)}/${name}`, reason });
    await this.folder(unpacked.folder, path, zipDepth + 1);
  }

  #skip(path: string, reason: string): void {
    this.skipped.push({ path: displayPath(path), reason });
  }
}

function reasonToPass(entry: Dirent): string | undefined {
  if (entry.name.startsWith('.')) return 'hidden';
  // A link in a contestant's folder could point at the reference, or at any file of the grader's.
  if (entry.isSymbolicLink()) return 'a symbolic link';
  if (entry.isDirectory()) return CLUTTER_FOLDERS.has(entry.name) ? 'made by a tool' : undefined;
  return entry.isFile() ? undefined : 'not a regular file';
}
