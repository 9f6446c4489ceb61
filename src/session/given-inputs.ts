import { extname } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { existingPath } from '../base/files.ts';
import { cacheRoot } from '../cache/location.ts';
import { descriptionIn } from '../problem/description.ts';
import { ownProgram, refereeAt } from '../problem/from-workspace.ts';
import { blankProblem, type Problem } from '../problem/types.ts';
import type { InputOptions, ProblemOptions } from './options.ts';

/** Whether the options alone are enough to make or check inputs. */
export function givesInputs({ input, format, generator, validator }: InputOptions): boolean {
  return (input ?? format ?? generator ?? validator) !== undefined;
}

/** The start of a problem that consists of options alone. Its `id` names the folder of saved cases. */
export function unnamedProblem(id = 'problem'): Problem {
  return { ...blankProblem(id, 'workspace', cacheRoot()), isUnnamed: true };
}

/** Puts the options' description, validator, generator and reference in place of the problem's. */
export function takeGivenInputs(problem: Problem, options: ProblemOptions): void {
  const { input, format, validator, generator, reference, protocol = 'testlib' } = options;
  if (input !== undefined && format !== undefined)
    throw new UsageError('bad-option', '--input and --format both describe the input: give one');
  if (input !== undefined || format !== undefined) {
    const path = format === undefined ? undefined : existingPath(format);
    const isModule = path !== undefined && /^\.[cm]?[jt]s$/.test(extname(path));
    // The problem's own typed generators are written against the format that this replaces.
    problem.modules = { ...problem.modules, format: isModule ? path : undefined, random: undefined, worst: undefined };
    problem.description = isModule ? undefined : path ? descriptionIn(path) : { text: input ?? '', place: '--input' };
  }
  if (validator !== undefined) problem.validators = [refereeAt(existingPath(validator), protocol)];
  if (generator !== undefined) problem.generators = [ownProgram(existingPath(generator))];
  if (reference !== undefined) {
    problem.reference = { ...ownProgram(existingPath(reference)), added: problem.added };
    problem.isReferenceGiven = true;
    // A file named on the command line may be anyone's, so it runs as a confined program.
    problem.modules = { ...problem.modules, reference: undefined };
  }
  // The recorded hashes are those of another suite.
  if (givesInputs(options) || reference !== undefined) problem.isAltered = true;
}
