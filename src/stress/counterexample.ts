import { JudgeError } from '../base/errors.ts';
import type { Evidence } from '../judge/result.ts';
import type { Jury } from '../problem/jury.ts';
import { type KeptInput, keepInput } from '../problem/kept-cases.ts';
import type { Picture } from '../problem/modules/calls.ts';
import type { Confirmed } from './prober.ts';

export interface Counterexample extends KeptInput {
  input: string;
  expected: string;
  actual: string;
  /** Nothing more can be taken out of it. */
  isMinimal: boolean;
  picture?: Picture;
  /** The same run in excerpts, with its verdict, message and stderr. */
  evidence: Evidence;
}

const PICTURED_BYTES = 8192;

/** Writes a failure to a file, and draws it if the format can. */
export async function counterexampleOf(
  jury: Jury,
  failure: Confirmed,
  isMinimal: boolean,
  save = false,
): Promise<Counterexample> {
  const { input, answer, output, evidence } = failure;
  const kept = keepInput(jury.problem, 'stress', input, answer, save);
  return {
    input: input.toString(),
    expected: answer.toString(),
    actual: output,
    ...kept,
    isMinimal,
    picture: await pictureOf(jury, input),
    evidence,
  };
}

export async function pictureOf(jury: Jury, input: Buffer): Promise<Picture | undefined> {
  if (!jury.problem.modules.format || input.length > PICTURED_BYTES) return undefined;
  try {
    const modules = await jury.modules();
    return await modules.picture(input.toString());
  } catch (error) {
    // After Ctrl-C, or for an input that does not fit the format, the text alone will do.
    if (error instanceof JudgeError) return undefined;
    throw error;
  }
}
