import { isAscii } from 'node:buffer';
import { type Content, chunksOf } from '../base/content.ts';
import { guessedTextError, guessedTextNote } from '../base/encoding.ts';
import { displayPath } from '../base/files.ts';
import type { LoadedCase } from '../problem/case-files.ts';
import type { BuiltSubmission, JudgedRun } from './built-submission.ts';
import type { CaseResult } from './result.ts';

/** Keeps a wrong guess at an encoding from becoming the verdict of a suite. */
export class GuessedText {
  readonly #submission: BuiltSubmission;
  /** The failed cases that have text beyond ASCII, each with its file whose encoding was guessed, if any. */
  readonly #failures = new Map<string, string | undefined>();

  constructor(submission: BuiltSubmission) {
    this.#submission = submission;
  }

  record(name: string, { guessedPath, input, answer }: LoadedCase, { verdict, facts }: JudgedRun): void {
    if (verdict === 'AC' || verdict === 'JE') return;
    if (guessedPath !== undefined || ![input, answer, facts.stdout].every(isAllAscii))
      this.#failures.set(name, guessedPath);
  }

  /** Throws if the failure that would be the verdict is in doubt. A later one changes only the score. */
  async warningsOn(results: readonly CaseResult[]): Promise<string[]> {
    if (this.#failures.size === 0) return [];
    const source = await guessedSourceOf(this.#submission);
    const failures = results.filter(({ verdict }) => verdict !== 'AC' && verdict !== 'SKIP');
    for (const [index, { name }] of failures.entries()) {
      const path = this.#failures.has(name) && (this.#failures.get(name) ?? source);
      if (!path) continue;
      if (index === 0) throw guessedTextError(displayPath(path), `case ${name} fails`);
      return [`case ${name} may fail only because ${guessedTextNote(displayPath(path))}`];
    }
    return [];
  }
}

/** For one failed run. A source's misread strings can matter only where its `texts` go beyond ASCII. */
export async function refuseGuessedFailure(
  submission: BuiltSubmission,
  texts: readonly Content[],
  failure: string,
): Promise<void> {
  const path = texts.every(isAllAscii) ? undefined : await guessedSourceOf(submission);
  if (path !== undefined) throw guessedTextError(displayPath(path), failure);
}

/** The submission's source, or that of a program which says what is right, if its encoding was guessed. */
async function guessedSourceOf({ program, problem, programs }: BuiltSubmission): Promise<string | undefined> {
  const refs = [problem.reference, problem.checker, problem.interactor, ...problem.generators];
  const sources = await Promise.all(refs.flatMap((ref) => (ref ? programs.read(ref) : [])));
  return [program.source, ...sources].find(({ guessedPath }) => guessedPath !== undefined)?.guessedPath;
}

function isAllAscii(content: Content): boolean {
  for (const chunk of chunksOf(content)) if (!isAscii(chunk)) return false;
  return true;
}
