/** Which of a roster's columns tell its students apart. */
export interface Columns {
  header: string[];
  /** The indexes of all such columns. */
  known: number[];
  /** The best of them for an id, or -1. */
  id: number;
  nameOf(cells: string[]): string;
}

/** Titles in lower case, without spaces or signs. Within a kind, the better comes first. */
const TITLES = {
  name: [
    /^(student|full|display|sortable)?(names?|이름|성명|姓名|氏名|名前|nom|nombre|nome|naam|namn|фио)$/,
    /^(students?|contestant|participant|team|teamname|학생|학생명)$/,
  ],
  given: [/^(firstname|first|givenname|forename|vorname|prénom|имя)$/],
  family: [/^(lastname|last|surname|familyname|nachname|apellidos?|cognome|фамилия)$/],
  id: [
    /^(student(id|number|no)|idnumber|sisuserid|matrikelnummer|학번|学号|学籍番号)$/,
    /^(id|userid|identifier)$/,
    /^((github|sis)?(username|login|loginid|user|handle)|github|netid|folder|아이디)$/,
    /^(e?mail(address)?|이메일)$/,
  ],
};

/** Undefined if these cells are no header. */
export function columnsOf(header: string[]): Columns | undefined {
  const titles = header.map((cell) => cell.toLowerCase().replace(/\(.*\)|[^\p{L}\p{N}]/gu, ''));
  const find = (patterns: RegExp[]): number[] =>
    patterns.flatMap((pattern) => titles.flatMap((title, index) => (pattern.test(title) ? index : [])));
  const [names, given, family, ids] = [find(TITLES.name), find(TITLES.given), find(TITLES.family), find(TITLES.id)];
  const known = [...names, ...given, ...family, ...ids];
  if (known.length === 0) return undefined;
  // In GitHub Classroom's roster, `name` is whatever the student's profile says.
  const classroom = titles.includes('githubusername') ? titles.indexOf('identifier') : -1;
  // Beside a first name, a column called "Name" or "Nom" is the last.
  const parts = given.length > 0 && (family.length > 0 || names.length > 0) ? [given[0], family[0] ?? names[0]] : [];
  const choices = [[classroom], parts, ...names.map((index) => [index]), [given[0], family[0]]];
  const nameOf = (cells: string[]): string =>
    choices
      .map((indexes) =>
        indexes
          .map((index) => cells[index ?? -1] ?? '')
          .join(' ')
          .trim(),
      )
      .find(Boolean) ?? '';
  return { header, known, id: ids.find((index) => index !== classroom) ?? -1, nameOf };
}
