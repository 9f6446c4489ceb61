import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { programThat, TWO_NUMBERS, workspaceWith } from '../growth/workspace.ts';
import { cli, folderWith, json, writeFiles } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const SLOWEST = ['slowest', 'a.c', '-p', 'p', '--seed', '1', '--jobs', '1', '--for', '100s'];
/** A search of these ends when it has tried them all, whatever the clock says. */
const FEW_INPUTS = 'input.line({ a: int(0, 30), b: int(0, 1) })';

/** Its suite is a single case, which leaves the search everything to find. */
function workspaceFor(body: string, format = FEW_INPUTS) {
  const family = (name: string, suite: string) =>
    `export const ${name} = generator(format, { suite: ${suite}, make: () => ({ a: 1, b: 1 }) });`;
  const imports = `import { generator } from 'local-judge/format';\nimport format from './format.ts';\n`;
  return workspaceWith(format, {
    'a.c': programThat(body),
    'generators/p/random.ts': `${imports}export default generator(format, { suite: [], make: () => ({ a: 0, b: 0 }) });`,
    'generators/p/worst.ts': `${imports}export const killers = false;\n${family('ones', '[1]')}`,
  });
}

test('it stops at a TLE that the suite misses, and saves the input', async (context) => {
  needs(context, 'gcc');
  const folder = workspaceFor('while (a > 600 && a < 700 && b > 300 && b < 700);', TWO_NUMBERS);
  const result = await json(folder, [...SLOWEST, '--time-limit', '200ms', '--save']);
  expect(result).toMatchObject({ exitCode: 1, verdict: 'TLE', timedOut: true, suiteSlowestCase: 'worst-ones' });
  expect(result.cpuMs).toBeGreaterThanOrEqual(200);
  expect(readFileSync(result.inputPath, 'utf8')).toBe(`${result.origin.fields.a} ${result.origin.fields.b}\n`);
  expect(readdirSync(join(folder, 'cases/p'))).toEqual(readdirSync(dirname(result.inputPath)));

  const again = await json(folder, [...SLOWEST, '--time-limit', '200ms']);
  expect(again).toMatchObject({ verdict: 'TLE', tried: 0, suiteSlowestCase: expect.stringMatching(/^slowest-/) });
});

test('a wrong answer met on the way is reported', async (context) => {
  needs(context, 'gcc');
  const folder = workspaceFor('if (a > 20) a = -1;');
  const { stdout, exitCode } = await cli(folder, SLOWEST, { env: { NO_COLOR: '1' } });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/suite's slowest .* worst-ones[\s\S]*WA on an input met on the way[\s\S]*--cases /);
});

test('a right program is accepted, with its slowest input', async (context) => {
  needs(context, 'gcc');
  const folder = workspaceFor('for (volatile long i = 0; a == 17 && b == 1 && i < 30000000; i++);');
  const result = await json(folder, SLOWEST);
  expect(result).toMatchObject({ exitCode: 0, verdict: 'AC', timedOut: false, steeredBy: 'steps', seed: '1' });
  expect(readFileSync(result.inputPath, 'utf8')).toBe('17 1\n');
});

test('it needs only a description, and keeps to what the validator accepts', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith({
    'a.c': programThat('if (a % 2) abort(); for (volatile long i = 0; a == 14 && i < 30000000; i++);'),
    'even.sh': 'read a b; [ $((a % 2)) = 0 ]',
  });
  const described = ['--input', 'a b; 0 <= a <= 20; 1 <= b <= 1', '--validator', 'even.sh'];
  const result = await json(folder, [...SLOWEST.toSpliced(2, 2), ...described]);
  expect(result).toMatchObject({ exitCode: 0, verdict: 'AC', answersChecked: false });
  expect(readFileSync(result.inputPath, 'utf8')).toBe('14 1\n');
});

test('an input on which the reference crashes blames nobody', async (context) => {
  needs(context, 'gcc');
  const folder = workspaceFor('while (a == 9);');
  writeFiles(folder, {
    'reference/p/solution.ts': `export function solve(text: string) {
      if (text.startsWith('9 ')) throw new Error('no answer');
      return Number.parseInt(text, 10); }`,
  });
  expect(await json(folder, [...SLOWEST, '--time-limit', '100ms'])).toMatchObject({
    verdict: 'AC',
    warnings: [expect.stringMatching(/^2 inputs were left out, since .*no answer/)],
  });
});

test('a compile error is a result', async (context) => {
  needs(context, 'gcc');
  expect(await json(workspaceFor('oops'), SLOWEST)).toMatchObject({ exitCode: 1, verdict: 'CE', inputPath: null });
});

test('a crash on an input that was only guessed from the samples is a warning', async (context) => {
  needs(context, 'gcc');
  const samples = { 't/1.in': '1 1\n', 't/1.out': '1\n', 't/2.in': '5 1\n', 't/2.out': '5\n' };
  const folder = folderWith({ ...samples, 'a.c': programThat('if (a == 3) abort();') });
  expect(await json(folder, SLOWEST.with(3, './t'))).toMatchObject({
    exitCode: 0,
    warnings: [expect.stringContaining('only a guess'), expect.stringMatching(/^RE on .*may not be valid/)],
  });
});
