import { parse } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import type { Comparison } from '../../check/comparison.ts';
import { checkerEntry } from '../../problem/modules/bundle.ts';
import type { ProblemPrograms } from '../../problem/programs.ts';
import type { Referee, TestCase } from '../../problem/types.ts';
import { ADAPTER, formatEntry } from './adapter.ts';
import { type Wrapped, wrapModule, wrapProgram, writeScripts } from './programs.ts';
import { type ExportTarget, safeName } from './target.ts';

/** The output validator's arguments for a case. `isScored`: its group sums, or takes the minimum. */
export type ArgumentsOf = (test: TestCase, isScored: boolean) => string[];

const FOLDER = 'output_validator';
/** The format takes `FOLDER` as one program, and problemtools takes each entry of it as one. This suits both. */
const ADAPTER_FOLDER = `${FOLDER}/adapter`;

/** Flags of the default validator where they will do, a copy of a Kattis program, or else the adapter. */
export async function writeOutputValidator(target: ExportTarget, programs: ProblemPrograms): Promise<ArgumentsOf> {
  const { checker, interactor, comparison } = programs.problem;
  const referee = interactor ?? checker;
  const ownArguments = (test: TestCase): string[] => [...(referee?.args ?? []), ...(test.checkerArgs ?? [])];
  if (!referee && ['any', 'exact'].includes(comparison.spacing))
    return (test) => flagsOf(test.comparison ?? comparison);
  if (checker && interactor && [checker.protocol, interactor.protocol].includes('kattis'))
    throw new UsageError('cannot-export', 'an interactor with a checker can be exported in the testlib protocol only');
  if (referee?.protocol === 'kattis') {
    target.writeSource(FOLDER, await programs.read(referee));
    return ownArguments;
  }

  const wrapped: Record<string, Wrapped> = {};
  if (interactor) wrapped.INTERACTOR = await wrapProgram(target, programs, interactor, ADAPTER_FOLDER, 'interactor');
  if (checker?.protocol === 'function')
    wrapped.FUNCTION = await wrapModule(target, checkerEntry(checker.path), ADAPTER_FOLDER, 'checker');
  else if (checker) wrapped.CHECKER = await wrapProgram(target, programs, checker, ADAPTER_FOLDER, 'checker');
  target.write(`${ADAPTER_FOLDER}/adapter.py`, ADAPTER);
  writeScripts(target, FOLDER, [{ build: 'cd adapter && ./build' }], ['exec "$here/adapter/run" "$@"']);
  writeScripts(target, ADAPTER_FOLDER, Object.values(wrapped), [
    'export here',
    ...Object.entries(wrapped).map(([role, { command }]) => `export ${role}='${command}'`),
    'exec python3 -I -S "$here/adapter.py" "$@"',
  ]);
  return (test, isScored) => [
    ...(isScored ? ['--scored'] : []),
    ...(test.points ? [`--worth=${test.points}`] : []),
    ...ownArguments(test),
  ];
}

export async function writeInputValidators(target: ExportTarget, programs: ProblemPrograms): Promise<void> {
  const { validators, modules } = programs.problem;
  if (modules.format) {
    const folder = 'input_validators/format';
    writeWrapper(target, folder, await wrapModule(target, formatEntry(modules.format), folder, 'validator'));
  } else if (validators.length === 0) {
    target.warnings.add('other systems need an input validator: put one in input_validators');
  }
  for (const [index, validator] of validators.entries()) {
    const folder = `input_validators/${index + 1}-${safeName(parse(validator.path).name)}`;
    await writeInputValidator(target, programs, validator, folder);
  }
}

async function writeInputValidator(
  target: ExportTarget,
  programs: ProblemPrograms,
  validator: Referee,
  folder: string,
): Promise<void> {
  if (validator.protocol === 'kattis') target.writeSource(folder, await programs.read(validator));
  else writeWrapper(target, folder, await wrapProgram(target, programs, validator, folder, 'validator'));
}

function writeWrapper(target: ExportTarget, folder: string, program: Wrapped): void {
  writeScripts(target, folder, [program], [`${program.command} "$@" || exit 43`, 'exit 42']);
}

function flagsOf({ spacing, ignoreCase, absoluteTolerance, relativeTolerance }: Comparison): string[] {
  return [
    ...(ignoreCase ? [] : ['case_sensitive']),
    ...(spacing === 'exact' ? ['space_change_sensitive'] : []),
    ...(absoluteTolerance === undefined ? [] : ['float_absolute_tolerance', String(absoluteTolerance)]),
    ...(relativeTolerance === undefined ? [] : ['float_relative_tolerance', String(relativeTolerance)]),
  ];
}
