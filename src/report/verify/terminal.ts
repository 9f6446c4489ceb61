import type { Check, ProblemVerification, VerifyResult } from '../../author/verify/result.ts';
import { bold, indent, paint, paragraphs, terminalWidth, warningLines, widthOf } from '../terminal.ts';
import { matrixLines } from './matrix.ts';
import { notesOf, summaryOf } from './notes.ts';

const MARKS: Record<Check['status'], () => string> = {
  passed: () => paint('AC', 'ok  '),
  failed: () => paint('WA', 'FAIL'),
  skipped: () => paint('SKIP', 'skip'),
  fault: () => paint('JE', 'JE  '),
};

/** Turns each update of a verification into the lines that are new since the last. */
export class VerifyPrinter {
  /** Names of the checks shown, for the problem under way. */
  #shown: Set<string> | undefined;
  #nameWidth = 0;

  linesFor(verification: ProblemVerification): string[] {
    const { problem, checks, notRun, isFinished } = verification;
    const lines: string[] = [];
    if (!this.#shown) {
      this.#shown = new Set();
      this.#nameWidth = Math.min(Math.max(...notRun.map(widthOf)), Math.floor(terminalWidth() * 0.45));
      lines.push(bold(problem));
    }
    for (const check of checks) {
      if (!this.#shown.has(check.name)) lines.push(...indent(this.#checkLines(check)));
      this.#shown.add(check.name);
    }
    return isFinished ? [...lines, ...this.#endOf(verification)] : lines;
  }

  /** Ends with the problem that an interruption left unfinished, if there is one. */
  lastLines(result: VerifyResult): string[] {
    const unfinished = result.problems.filter(({ isFinished }) => !isFinished);
    return [
      ...unfinished.flatMap((each) => this.#endOf(each)),
      paint(result.ok ? 'AC' : 'WA', bold(summaryOf(result))),
    ];
  }

  #checkLines({ status, name, message }: Check): string[] {
    const [first = '', ...others] = message.split('\n');
    const gap = ' '.repeat(Math.max(0, this.#nameWidth - widthOf(name)));
    return [`${MARKS[status]()}  ${name}${gap}  ${first}`.trimEnd(), ...indent(others, this.#nameWidth + 8)];
  }

  #endOf(verification: ProblemVerification): string[] {
    this.#shown = undefined;
    const matrix = matrixLines(verification, terminalWidth() - 2);
    const notes = notesOf(verification).map((note) => `${bold('note:')} ${note}`);
    const lines = indent(paragraphs(matrix, [...notes, ...warningLines(verification.warnings)]));
    return [...(matrix.length > 0 ? [''] : []), ...lines, ''];
  }
}
