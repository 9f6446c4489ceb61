import { remember } from '../../base/memo.ts';
import type { Student } from './roster.ts';

/** Who a path says that a file is from. */
export interface Sender {
  name: string;
  /** Other names to look for on a roster, such as the number that a download gives them. */
  aliases?: string[];
  /** A name that another sender has too, and that therefore settles nothing. */
  sharedName?: string;
}

/** Finds senders on a roster. Nobody gets another's grade by resemblance: only a single match counts. */
export class Enrolment {
  readonly warnings = new Set<string>();
  /** By a sender's name, the students whom it may be. */
  readonly namesakes = new Map<string, Student[]>();
  readonly #exact = new Map<string, Set<Student>>();
  readonly #loose = new Map<string, Set<Student>>();

  constructor(students: readonly Student[]) {
    for (const student of students) {
      const aliases = student.aliases.flatMap((alias) => [alias, alias.replace(/(?<=.)@.*/, '')]);
      for (const alias of aliases) {
        remember(this.#exact, alias.toLowerCase(), () => new Set()).add(student);
        for (const spelling of spellingsOf(alias)) remember(this.#loose, spelling, () => new Set()).add(student);
      }
    }
  }

  find({ name, aliases = [], sharedName }: Sender): Student | undefined {
    // A number of several digits, as in `20240017_kim`, is an id wherever it stands.
    const numbers = wordsOf(name).filter((word) => /\d{5}/.test(word));
    let candidates: Student[] | undefined;
    for (const each of [name, ...aliases, ...numbers]) {
      const narrowed = this.#called(each).filter((student) => !candidates || candidates.includes(student));
      if (narrowed.length === 1) return narrowed[0];
      if (narrowed.length > 1) candidates = narrowed;
    }
    candidates ??= sharedName === undefined ? [] : this.#called(sharedName);
    if (candidates.length > 0) {
      this.namesakes.set(name, candidates);
      const names = candidates.slice(0, 3).map((student) => student.name);
      this.warnings.add(`${name} could be ${names.join(' or ')} of the roster: put the id in their folder's name`);
    }
    return undefined;
  }

  #called(name: string): Student[] {
    return [...(this.#exact.get(name.toLowerCase()) ?? this.#loose.get(spellingsOf(name)[0] ?? '') ?? [])];
  }
}

/** `Doe, José` is `doejose` as Canvas writes it, and `josedoe`. A spreadsheet drops the zeros of `007`. */
function spellingsOf(alias: string): string[] {
  const words = wordsOf(alias);
  return words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join('').replace(/^0+(?=\d+$)/, ''));
}

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return (
    plain
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}
