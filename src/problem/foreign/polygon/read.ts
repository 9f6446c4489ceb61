import { basename, dirname, parse } from 'node:path';
import { MIB } from '../../../base/units.ts';
import type { SourceRef } from '../../../language/types.ts';
import type { Verdict } from '../../../run/verdict.ts';
import { refuseTooManyCases } from '../../case-folder.ts';
import { blankProblem, type DeclaredSolution, type Problem } from '../../types.ts';
import type { Package } from '../package.ts';
import { REJECTED } from '../verdict-sets.ts';
import { DESCRIPTION, type Description, type PolygonSource, readDescription } from './description.ts';
import { casesOf, groupsOf } from './tests.ts';

const VERDICTS_OF_TAG: Record<string, Verdict[]> = {
  main: ['AC'],
  accepted: ['AC'],
  rejected: REJECTED,
  'wrong-answer': ['WA', 'PE'],
  'presentation-error': ['PE'],
  'time-limit-exceeded': ['TLE'],
  'time-limit-exceeded-or-accepted': ['TLE', 'AC'],
  'time-limit-exceeded-or-memory-limit-exceeded': ['TLE', 'MLE'],
  'memory-limit-exceeded': ['MLE'],
  failed: ['RE', 'JE'],
};

type ProgramOf = (source: PolygonSource) => SourceRef | undefined;

export async function readPolygon(pack: Package): Promise<Problem> {
  const description = await readDescription(pack);
  const { names, judging, files, assets } = description;
  const testset = judging.testset.find(({ name }) => name === 'tests') ?? judging.testset[0];
  if (!testset) throw pack.error(DESCRIPTION, 'there is no testset');
  // A test that is counted and not listed is a plain file.
  refuseTooManyCases(testset['test-count'] ?? 0, pack.root);
  while (testset.tests.length < (testset['test-count'] ?? 0)) testset.tests.push({});
  nameUnsupported(pack, description, testset.name);

  const headers = [...new Set(files.resources.flatMap(({ path }) => pack.find(dirname(path)) ?? []))];
  const programOf: ProgramOf = ({ path, type }) => {
    if (!pack.find(path)) return void pack.warn(path, 'the file is missing, so the program is left out');
    return /^python\.(pypy)?2/.test(type) ? void pack.leaveOut(path) : pack.program(path, headers);
  };

  const problem = blankProblem(description['short-name'] ?? pack.id, 'polygon', pack.root);
  problem.title = (names.find(({ language }) => language === 'english') ?? names[0])?.value ?? problem.id;
  problem.limits = { timeMs: testset['time-limit'], memoryMiB: testset['memory-limit'] / MIB };
  problem.allowances = false;
  for (const role of ['checker', 'interactor'] as const) {
    const path = assets[role]?.source.path;
    if (path) problem[role] = { ...pack.requireProgram(path, `the ${role}`, headers), protocol: 'testlib' };
  }
  problem.validators = [...assets.validators, ...assets.validator].flatMap(({ source }) => {
    const program = programOf(source);
    return program ? [{ ...program, protocol: 'testlib' as const }] : [];
  });
  problem.solutions = assets.solutions.flatMap(({ tag, source }) => declared(pack, tag, source, programOf));
  const main = assets.solutions.find(({ tag }) => tag === 'main');
  problem.reference = main && programOf(main.source);

  // Only a testlib that has these calls accepts the flags behind them.
  const checkerText = assets.checker && !assets.interactor && (await pack.text(assets.checker.source.path));
  problem.cases = casesOf(pack, testset, {
    tellsChecker: /\bchecker\.(group|testset)\s*\(/.test(checkerText || ''),
    canAnswer: Boolean(problem.reference ?? problem.interactor),
    generatorNamed(name) {
      const found = files.executables.find(({ source }) => parse(source.path).name === name);
      return found && pack.requireProgram(found.source.path, 'the generator', headers);
    },
  });
  problem.groups = groupsOf(pack, testset);
  return { ...problem, warnings: pack.warnings() };
}

function declared(pack: Package, tag: string, source: PolygonSource, programOf: ProgramOf): DeclaredSolution[] {
  if (tag === 'do-not-run') return [];
  const verdicts = Object.hasOwn(VERDICTS_OF_TAG, tag) ? VERDICTS_OF_TAG[tag] : undefined;
  if (!verdicts) pack.warn(DESCRIPTION, `${source.path} has the unknown tag "${tag}", and is left out`);
  const program = verdicts && programOf(source);
  return program ? [{ ...program, name: basename(source.path), verdicts }] : [];
}

function nameUnsupported(pack: Package, { judging, files, assets }: Description, used: string | undefined): void {
  const refuse = (feature: string): never => {
    throw pack.unsupported(DESCRIPTION, `${feature} not supported`);
  };
  const warn = (message: string): void => pack.warn(DESCRIPTION, message);
  if ((judging['run-count'] ?? 1) > 1) refuse('problems that run a solution twice (run-count) are');
  if (assets.checker?.type && assets.checker.type !== 'testlib') refuse(`checkers of type ${assets.checker.type} are`);
  const grader = files.resources.find((file) => file.assets.some(({ name }) => name === 'solution'));
  if (grader) refuse(`graders, which are built into the solution (${grader.path}), are`);

  const named = [judging['input-file'], judging['output-file']].filter((name) => name && !/^std(in|out)$/.test(name));
  if (named.length > 0) warn(`the problem uses the files ${named.join(' and ')}; here, use standard input and output`);
  if (!assets.checker && !assets.interactor) warn('there is no checker, so outputs are compared as tokens');
  if (assets.scorer !== undefined) warn('the scorer is not run, so the score may differ');
  if (judging['treat-points-from-checker-as-percent'] === 'true')
    warn("treat-points-from-checker-as-percent is not supported: a checker's points count as points");
  if (assets.solutions.some((solution) => solution['extra-tags']))
    warn('verdicts that solutions declare for single groups (extra-tags) are not checked');
  for (const { name, tests } of judging.testset) {
    if (name !== used && tests.length > 0) warn(`the testset "${name}" is not run; only "${used}" is`);
  }
}
