import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { decodeText } from '../../base/encoding.ts';
import { UsageError } from '../../base/errors.ts';
import { displayPath, existingPath, filesBelow, statOf } from '../../base/files.ts';
import { remember } from '../../base/memo.ts';
import { languageOfName } from '../../language/detect.ts';
import { placeOf, reachedFrom, textsOf } from '../../language/source/files.ts';
import type { Source } from '../../language/types.ts';
import type { Problem } from '../../problem/types.ts';
import type { Session } from '../../session/session.ts';
import type { GradedSubmission } from '../result.ts';
import { type Fingerprinted, HANDOUT, startersAmong } from './copies.ts';
import { fileFingerprintsOf, fingerprintOfFile } from './fingerprints.ts';
import { whyNotCounted } from './gradebook.ts';

/** Tells the teacher's own programs among the submissions, and marks their rows. */
export class Handouts {
  readonly #session: Session;
  readonly #starters: readonly Buffer[];
  readonly #ownStarters = new Map<Problem, Promise<Buffer[]>>();
  readonly #references = new Map<Problem, Promise<string[]>>();

  /** `starters` are files or folders, as the user typed them. */
  static async read(session: Session, starters: readonly string[]): Promise<Handouts> {
    const files = starters.map(existingPath).flatMap((path) => {
      if (!statOf(path)?.isDirectory()) return path;
      const names = filesBelow(path);
      if (names.length === 0)
        throw new UsageError('bad-option', `--starter: there are no files in ${displayPath(path)}`);
      return names.map((name) => join(path, name));
    });
    return new Handouts(session, await textsAt(files, session.encoding));
  }

  private constructor(session: Session, starters: readonly Buffer[]) {
    this.#session = session;
    this.#starters = starters;
  }

  /** A program is a starter if all its files are, and a copy of the reference even with files of its own around that. */
  async check(row: GradedSubmission, source: Source, problem: Problem | undefined): Promise<void> {
    const [own, used] = [await fileFingerprintsOf(source), await fileFingerprintsOf(withoutUnused(source))];
    const reference = problem ? await remember(this.#references, problem, () => this.#referenceOf(problem)) : [];
    const attached = problem ? await remember(this.#ownStarters, problem, () => this.#startersOf(problem)) : [];
    const starters = await Promise.all(
      [...this.#starters, ...attached].map((file) => fingerprintOfFile(source.language, file)),
    );
    if (reference.length > 0 && reference.every((file) => used.includes(file))) mark(row, 'reference');
    else if (own.every((file) => starters.includes(file))) mark(row, 'starter');
  }

  /** Where none was named, the class as a whole tells. */
  findStarters(submissions: readonly Fingerprinted[]): void {
    if (this.#starters.length > 0) return;
    for (const row of startersAmong(submissions))
      if (!row.copyOf) mark(Object.assign(row, { isCopyGuessed: true }), 'starter');
  }

  /** A package hands out its attachments, and a workspace may keep its starter among the solutions. */
  #startersOf({ root, origin, solutions }: Problem): Promise<Buffer[]> {
    const folder = join(root, 'attachments');
    const attached = origin === 'icpc' ? filesBelow(folder).map((name) => join(folder, name)) : [];
    const declared = solutions.map(({ path }) => path).filter((path) => HANDOUT.test(parse(path).name));
    const { languages } = this.#session.builder;
    const programs = [...attached, ...declared].filter((path) => languageOfName(languages, path));
    return textsAt(programs, this.#session.encoding);
  }

  /** A reference that cannot be read has no copies; whatever needs it reports that. */
  async #referenceOf({ reference }: Problem): Promise<string[]> {
    const source =
      reference && (await this.#session.builder.read({ ...reference, added: undefined }).catch(() => undefined));
    if (!source) return [];
    return statOf(reference.path)?.isFile()
      ? [await fingerprintOfFile(source.language, source.bytes)]
      : fileFingerprintsOf(source);
  }
}

async function textsAt(paths: readonly string[], encoding: string | undefined): Promise<Buffer[]> {
  return Promise.all(paths.map(async (path) => Buffer.from(await decodeText(readFileSync(path), encoding))));
}

/** A module that lies in the folder and is never imported does nothing for the grade. */
function withoutUnused(source: Source): Source {
  const { language, companions } = source;
  if (language.hasMain) return source;
  const used = reachedFrom(language, textsOf(source, placeOf(source)), [placeOf(source)]);
  return {
    ...source,
    companions: Object.fromEntries(Object.entries(companions).filter(([name]) => used.includes(name))),
  };
}

function mark(row: GradedSubmission, copyOf: 'reference' | 'starter'): void {
  row.copyOf = copyOf;
  row.message = whyNotCounted(row);
}
