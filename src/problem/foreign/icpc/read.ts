import { basename } from 'node:path';
import type { SourceRef } from '../../../language/types.ts';
import { blankProblem, type DeclaredSolution, type Problem, type Referee } from '../../types.ts';
import type { Package } from '../package.ts';
import { caseOf } from './cases.ts';
import { withConstants } from './constants.ts';
import { readData } from './data.ts';
import { groupsOf } from './groups.ts';
import { hasLegacyScoring, legacyGroupsOf } from './legacy-groups.ts';
import { METADATA, type Metadata, readMetadata } from './metadata.ts';
import { readSubmissions } from './submissions.ts';

const UNUSED_FOLDERS = {
  include: 'its files are not added to submissions, so one that needs them gets CE or RE',
  static_validator: 'static validation is not run',
  answer_validators: 'answer validators are not run',
};

/** An ICPC (Kattis) problem package: legacy, a 2023-07 draft, or 2025-09. */
export async function readIcpc(pack: Package): Promise<Problem> {
  const metadata = await readMetadata(pack);
  const filled = <Ref extends SourceRef>(ref: Ref): Promise<Ref> => withConstants(pack, ref, metadata.constants);
  for (const [name, message] of Object.entries(UNUSED_FOLDERS)) if (pack.find(name)) pack.warn(name, message);

  const problem = blankProblem(pack.id, 'icpc', pack.root);
  problem.title = metadata.title ?? pack.id;
  problem.limits = metadata.limits;
  problem.allowances = metadata.allowances;
  const referee = outputValidatorOf(pack, metadata);
  const hasScores = metadata.isScoring && (metadata.isLegacy ? metadata.hasScores : referee !== undefined);
  if (referee)
    problem[metadata.isInteractive ? 'interactor' : 'checker'] = {
      ...(await filled(referee)),
      args: metadata.validatorFlags,
      isUnscored: !hasScores,
    };
  problem.validators = await Promise.all(inputValidatorsOf(pack).map(filled));
  problem.solutions = await Promise.all((await readSubmissions(pack, metadata)).map(filled));
  problem.reference = referenceAmong(problem.solutions);

  const data = await readData(pack, metadata);
  if (data.allCases.length === 0) throw pack.error('data', 'there are no cases in sample or secret');
  problem.cases = data.allCases.map((found) => caseOf(pack, metadata, problem, found));
  problem.comparison = problem.cases.at(-1)?.comparison ?? problem.comparison;
  if (metadata.isScoring) {
    const isLegacy = metadata.isLegacy || hasLegacyScoring(data);
    problem.groups = isLegacy ? legacyGroupsOf(pack, data, hasScores) : groupsOf(pack, data);
  }
  return { ...problem, warnings: pack.warnings() };
}

function outputValidatorOf(pack: Package, { isLegacy, isCustom, isInteractive }: Metadata): Referee | undefined {
  const folder = ['output_validator', 'output_validators'].find((name) => pack.list(name).length > 0);
  if (!folder) {
    if (isCustom || isInteractive) throw pack.error(METADATA, 'the problem needs an output validator, and has none');
    return undefined;
  }
  if (isLegacy && !isCustom && !isInteractive) {
    pack.warn(folder, `not used, since ${METADATA} does not say "validation: custom"`);
    return undefined;
  }
  // `output_validator` is itself the program; `output_validators` holds programs.
  const members = pack.list(folder).filter(({ name }) => !/\.(h|hpp|md|txt)$/.test(name));
  const [first] = members;
  if (members.length > 1 && folder === 'output_validators')
    throw pack.unsupported(folder, 'more than one output validator is not supported');
  const isAlone = first && members.length === 1 && !['run', 'build'].includes(basename(first.name));
  return { ...pack.requireProgram(isAlone ? first.name : folder, 'the output validator'), protocol: 'kattis' };
}

function inputValidatorsOf(pack: Package): Referee[] {
  const members = [...pack.list('input_validators'), ...pack.list('input_format_validators')];
  return members.flatMap(({ name }) => {
    const program = /\.(h|hpp|md|txt)$/.test(name) ? undefined : pack.program(name);
    return program ? [{ ...program, protocol: 'kattis' as const }] : [];
  });
}

/** C and C++ are the fastest, and their compiler the likeliest to be installed. */
function referenceAmong(solutions: DeclaredSolution[]): SourceRef | undefined {
  const accepted = solutions.filter(({ verdicts }) => verdicts.join() === 'AC');
  const having = (pattern: RegExp): SourceRef | undefined => accepted.find(({ path }) => pattern.test(path));
  return having(/\.(c|cc|cpp)$/) ?? having(/\.py$/) ?? accepted[0];
}
