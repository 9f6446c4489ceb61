import { basename } from 'node:path';
import { EMPTY, headOf } from '../base/content.ts';
import { JudgeFault, UsageError } from '../base/errors.ts';
import { loadCase } from './case-files.ts';
import type { Jury } from './jury.ts';
import { checkOutput } from './refereeing.ts';
import type { TestCase, Trial } from './types.ts';

/**
 * A checker written for another judge, such as a file that only defines a function, ends with status 0 whatever it is
 * given, which testlib reads as AC. Showing it an empty output gives it away.
 */
export async function doubtsAboutChecker(jury: Jury, trial: Trial | undefined): Promise<string[]> {
  const { checker, interactor } = jury.problem;
  if (!checker || interactor || !trial || headOf(trial.answer, 64).toString().trim() === '') return [];
  try {
    if ((await checkOutput(jury, trial, EMPTY)).verdict !== 'AC') return [];
    return [`the checker ${basename(checker.path)} accepts an empty output, so it may accept anything`];
  } catch (error) {
    // A checker that cannot run is reported where it is needed.
    if (error instanceof JudgeFault || error instanceof UsageError) return [];
    throw error;
  }
}

export async function doubtsOnSuite(jury: Jury, [test]: readonly TestCase[]): Promise<string[]> {
  const trial = test && jury.problem.checker ? await loadCase(test) : undefined;
  return doubtsAboutChecker(jury, trial).finally(() => trial?.release());
}
