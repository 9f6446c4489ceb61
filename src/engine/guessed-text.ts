import { isAscii } from 'node:buffer';
import { type Content, chunksOf } from '../base/content.ts';
import { guessedTextError, guessedTextNote } from '../base/encoding.ts';
import { displayPath } from '../base/files.ts';
import type { Source } from '../language/types.ts';
import type { LoadedCase } from '../problem/case-files.ts';
import type { JudgedRun } from './built-submission.ts';
import type { CaseResult } from './result.ts';

/** Keeps a wrong guess at an encoding from becoming a verdict. */
export class GuessedText {
  readonly #source: Source;
  /** For each failed case, the guessed file that may be to blame. */
  readonly #suspects = new Map<string, string>();

  constructor(source: Source) {
    this.#source = source;
  }

  record(name: string, test: LoadedCase, { verdict, facts }: JudgedRun): void {
    if (verdict === 'AC' || verdict === 'JE') return;
    const path = test.guessedPath ?? guessedSourceIn(this.#source, [test.input, test.answer, facts.stdout]);
    if (path !== undefined) this.#suspects.set(name, displayPath(path));
  }

  /** Throws if the failure that would be the verdict is in doubt. A later one changes only the score. */
  warningsOn(results: readonly CaseResult[]): string[] {
    const failures = results.filter(({ verdict }) => verdict !== 'AC' && verdict !== 'SKIP');
    const doubted = failures.find(({ name }) => this.#suspects.has(name));
    if (!doubted) return [];
    const file = this.#suspects.get(doubted.name) as string;
    if (doubted === failures[0]) throw guessedTextError(file, `case ${doubted.name} fails`);
    return [`case ${doubted.name} may fail only because ${guessedTextNote(file)}`];
  }
}

/** A source's misread strings can matter only where a run has text beyond ASCII. */
export function guessedSourceIn({ guessedPath }: Source, texts: readonly Content[]): string | undefined {
  return guessedPath !== undefined && !texts.every(isAllAscii) ? guessedPath : undefined;
}

function isAllAscii(content: Content): boolean {
  for (const chunk of chunksOf(content)) if (!isAscii(chunk)) return false;
  return true;
}
