import type { GradedSubmission, GradeResult } from '../grade/result.ts';
import { printable } from './escape.ts';

const COLUMNS = [
  'contestant',
  'problem',
  'verdict',
  'score',
  'maxScore',
  'passed',
  'total',
  'slowestMs',
  'peakKiB',
  'language',
  'path',
  'message',
  'worker',
] satisfies (keyof GradedSubmission)[];

/** Spreadsheets skip leading blanks, and some take the full-width signs too. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** A row for each submission. Without the BOM, Excel would read Korean names in the system's code page. */
export async function csvReport({ submissions }: GradeResult): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  return stringify(submissions, {
    columns: COLUMNS,
    header: true,
    bom: true,
    record_delimiter: 'windows',
    // Where the list separator is a semicolon or a tab, a cell would start after one.
    quoted_match: /[;\t\n]/,
    cast: { string: asText },
  });
}

function asText(value: string): string {
  const text = printable(value.normalize('NFC')).replace(/[;\t\n](?=["\s]*[=+\-@])/g, "$&'");
  return FORMULA.test(text) ? `'${text}` : text;
}
