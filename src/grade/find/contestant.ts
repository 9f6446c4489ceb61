import { basename, dirname, extname } from 'node:path';
import { messageOf, UsageError } from '../../base/errors.ts';
import { remember } from '../../base/memo.ts';
import type { Problem } from '../../problem/types.ts';
import { Enrolment, type Sender } from '../gradebook/enrolment.ts';
import type { Student } from '../gradebook/roster.ts';
import type { GradedSubmission } from '../result.ts';
import { classroomNames, downloadNamed, type Repository } from './downloads.ts';
import { type Found, type FoundFile, type Passed, type Place, partsOf } from './found.ts';
import { Layout, OCCASION, withoutZip } from './layout.ts';

/** What students hand in by mistake, in place of a program. */
const ARCHIVE = /\.(rar|7z|tar|t?gz|bz2|xz|alz|egg|jar)$/i;
const DOCUMENT = /\.(pdf|docx?|odt|rtf|pages|hwpx?|ipynb|png|jpe?g)$/i;
const TEACHERS =
  /^(readme|statement|problem|task|assignment|homework|instruction|syllabus|rubric|grade|solution|editorial|test|submission)s?(?![a-z])/i;

/** Tells whose each file is: by the user's pattern, a course site's naming, or the layout; and then by the roster. */
export class Contestants {
  readonly layout: Layout;
  readonly #pattern: RegExp | undefined;
  readonly #enrolment: Enrolment;
  readonly #repositories: Map<string, Repository>;
  /** Students sent single files. Beside their folders, a document is the teacher's. */
  readonly #isFlat: boolean;
  /** By name, the numbers that a course site gave to those who have it. */
  readonly #ids = new Map<string, Set<string>>();

  constructor({ files, passed }: Found, pattern: string | undefined, students: readonly Student[] = []) {
    this.layout = new Layout(files);
    this.#isFlat = files.some((file) => !this.#personalFolderOf(file));
    this.#pattern = pattern === undefined ? undefined : compile(pattern);
    this.#enrolment = new Enrolment(students);
    this.#repositories = classroomNames(
      [...files, ...passed].flatMap((place) => this.#personalFolderOf(place) ?? []),
      new Set(
        passed
          .filter(({ path }) => /^\.git(hub)?$/.test(basename(path)))
          .map(({ path }) => dirname(path).normalize('NFC')),
      ),
    );
    for (const place of [...files, ...passed]) {
      const download = downloadIn(place);
      if (download) remember(this.#ids, download.student, () => new Set()).add(download.id);
    }
  }

  get warnings(): Iterable<string> {
    return this.#enrolment.warnings;
  }

  get namesakes(): ReadonlyMap<string, Student[]> {
    return this.#enrolment.namesakes;
  }

  /** Undefined if the path does not match the user's pattern. */
  nameOf(file: Place, problem?: Problem): string | undefined {
    const sender = this.#senderIn(file, problem);
    return sender && (this.#enrolment.find(sender)?.name ?? sender.name);
  }

  /** For what is no submission. A stray `README.md` beside the students' folders is nobody's. */
  senderOf(place: Passed | FoundFile, problem?: Problem): string | undefined {
    const kind = 'kind' in place ? place.kind : 'unusable';
    const path = kind === 'empty folder' ? `${place.path}/main` : place.path.replace(/\.tar(?=\.\w+$)/i, '');
    const file = { ...place, path };
    if (this.#pattern || downloadIn(file) || this.#personalFolderOf(file, problem)) return this.nameOf(file, problem);
    const sender = kind === 'clutter' ? undefined : this.#senderIn(file, problem);
    const isProgram = kind === 'unusable' && extname(file.path) !== '';
    if (!sender) return undefined;
    // Where the name says only which problem it is about, the layout falls back on the folder of the whole class.
    const isSigned = partsOf(file).some((part) => part.includes(sender.name));
    const mayBeWork = ARCHIVE.test(path) || (DOCUMENT.test(path) && this.#isFlat);
    const isHandedIn = mayBeWork && isSigned && !TEACHERS.test(sender.name) && !OCCASION.test(sender.name);
    return this.#enrolment.find(sender)?.name ?? (isProgram || isHandedIn ? sender.name : undefined);
  }

  byPattern(file: Place): string | undefined {
    return this.#pattern?.exec(partsOf(file).join('/'))?.[1];
  }

  #senderIn(file: Place, problem: Problem | undefined): Sender | undefined {
    if (this.#pattern) {
      const name = this.byPattern(file);
      return name ? { name } : undefined;
    }
    const download = downloadIn(file);
    if (download) {
      const { student, id } = download;
      const hasNamesake = (this.#ids.get(student)?.size ?? 0) > 1;
      return hasNamesake
        ? { name: `${student} (${id.replace(/\D/g, '')})`, aliases: [id], sharedName: student }
        : { name: student, aliases: [id] };
    }
    const repository = this.#repositories.get(this.#personalFolderOf(file) ?? '');
    const name = this.layout.nameOf(file, problem);
    // One student alone cannot show that a folder around theirs is nobody's, but the roster can.
    const folders = partsOf(file).slice(0, -1).map(withoutZip);
    return repository?.isClean ? repository : { name, aliases: [...(repository ? [repository.name] : []), ...folders] };
  }

  #personalFolderOf(place: Place, problem?: Problem): string | undefined {
    const parts = partsOf(place);
    const index = this.layout.personalFolderIn(parts, [problem]);
    return index < 0 ? undefined : [place.root.normalize('NFC'), ...parts.slice(0, index + 1)].join('/');
  }
}

function downloadIn(place: Place): ReturnType<typeof downloadNamed> {
  return [basename(place.root).normalize('NFC'), ...partsOf(place)].map(downloadNamed).find(Boolean);
}

/** Several files under one name are a person's attempts, or else several people whom the layout does not tell apart. */
export function doubtsOnNames(submissions: readonly GradedSubmission[]): string[] {
  const firstPaths = new Map<string, string>();
  for (const { contestant, problem, path } of submissions) {
    const first = remember(firstPaths, JSON.stringify([contestant, problem]), () => path);
    if (first !== path && problem !== null)
      return [
        `${first} and ${path} both count as ${contestant}, whose best stands: if they are two people's, pass --contestant`,
      ];
  }
  return [];
}

function compile(pattern: string): RegExp {
  let groups: number;
  try {
    groups = (new RegExp(`${pattern}|`).exec('')?.length ?? 1) - 1;
    if (groups > 0) return new RegExp(pattern.normalize('NFC'));
  } catch (error) {
    throw new UsageError('bad-option', `--contestant: ${messageOf(error)}`);
  }
  throw new UsageError('bad-option', `--contestant needs a group around the name, such as '([^/]+)/[^/]+$'`);
}
