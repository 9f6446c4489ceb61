import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { programThat, TWO_NUMBERS, workspaceWith } from '../growth/workspace.ts';
import { ADDITION, cli, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const SLOWEST = ['slowest', 'a.c', '-p', 'p', '--seed', '1', '--jobs', '1'];

/** Its suite is a single case, which leaves the search everything to find. */
function workspaceFor(body: string) {
  const family = (name: string, suite: string) =>
    `export const ${name} = generator(format, { suite: ${suite}, make: () => ({ a: 1, b: 1 }) });`;
  const imports = `import { generator } from 'local-judge/format';\nimport format from '../analyze/format.ts';\n`;
  return workspaceWith(TWO_NUMBERS, {
    'a.c': programThat(body),
    'generators/p/random.ts': `${imports}export default generator(format, { suite: [], make: () => ({ a: 0, b: 0 }) });`,
    'generators/p/worst.ts': imports + family('ones', '[1]'),
  });
}

test('it stops at a TLE that the suite misses, and saves the input', async (context) => {
  needs(context, 'gcc');
  const folder = workspaceFor('while (a > 600 && a < 700 && b > 300 && b < 700);');
  const result = await json(folder, [...SLOWEST, '--time-limit', '200ms', '--for', '100s', '--save']);
  expect(result).toMatchObject({ exitCode: 1, verdict: 'TLE', timedOut: true, suiteSlowestCase: 'worst-ones' });
  expect(result.cpuMs).toBeGreaterThan(result.suiteSlowestMs);
  expect(readFileSync(result.inputPath, 'utf8')).toBe(`${result.origin.fields.a} ${result.origin.fields.b}\n`);
  expect(readdirSync(join(folder, 'cases/p'))).toEqual(readdirSync(dirname(result.inputPath)));

  const again = await json(folder, [...SLOWEST, '--time-limit', '200ms']);
  expect(again).toMatchObject({ verdict: 'TLE', tried: 0, suiteSlowestCase: expect.stringMatching(/^slowest-/) });
});

test('a wrong answer met on the way is reported', async (context) => {
  needs(context, 'gcc');
  const folder = workspaceFor('if (a > 100) a = -1;');
  const { stdout, exitCode } = await cli(folder, [...SLOWEST, '--for', '2s'], { env: { NO_COLOR: '1' } });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/suite's slowest .* worst-ones[\s\S]*WA on an input met on the way[\s\S]*--cases /);
});

test('a right program is accepted, with its slowest input', async (context) => {
  needs(context, 'gcc');
  const result = await json(workspaceFor(''), [...SLOWEST, '--for', '500ms']);
  expect(result).toMatchObject({ exitCode: 0, verdict: 'AC', timedOut: false, seed: '1' });
  expect(result.cpuMs).toBeGreaterThanOrEqual(result.suiteSlowestMs);
  expect(readFileSync(result.inputPath, 'utf8')).toMatch(/^\d+ \d+\n$/);
});

test('a compile error is a result', async (context) => {
  needs(context, 'gcc');
  expect(await json(workspaceFor('oops'), SLOWEST)).toMatchObject({ exitCode: 1, verdict: 'CE', inputPath: null });
});

test('a problem with no format has nothing to search', async () => {
  expect(await json(folderWith({ ...ADDITION, 'a.js': '0' }), ['slowest', 'a.js', '-p', './t'])).toMatchObject({
    exitCode: 2,
    error: { code: 'no-format', message: expect.stringContaining('nothing to search') },
  });
});
