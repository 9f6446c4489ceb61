import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../../src/base/content.ts';
import { prepareSubmission } from '../../src/engine/submission.ts';
import { interpreted } from '../../src/growth/stopwatch.ts';
import { withSession } from '../../src/session/session.ts';
import { ADDITION, cli, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { BY_LENGTH, programThat, TWO_NUMBERS, workspaceWith } from './workspace.ts';

const GROWTH = ['growth', 'a.c', '-p', 'p', '--for', '3s'];
const CUBIC = programThat('for (volatile long i = 0; i < a * a * a * 10; i++);');

test('a cubic program is projected past the limit', async (context) => {
  needs(context, 'gcc');
  const result = await json(workspaceWith(BY_LENGTH, { 'a.c': CUBIC }), GROWTH);
  expect(result).toMatchObject({ exitCode: 0, schemaVersion: 1, family: { sizeName: 'n', maxSize: 3000 } });
  expect(result).toHaveProperty('referenceExponent');
  expect(Math.abs(result.exponent - 3)).toBeLessThan(1.5);
  expect(result.projectedMs).toBeGreaterThan(2000);
  expect(result.points.at(-1)).toEqual({ size: expect.any(Number), cpuMs: expect.any(Number) });
});

test('the report has a plot and a sentence', async (context) => {
  needs(context, 'gcc');
  const { stdout } = await cli(workspaceWith(BY_LENGTH, { 'a.c': CUBIC }), GROWTH, { env: { NO_COLOR: '1' } });
  expect(stdout).toMatch(/2 s │[-·*]+ limit/);
  expect(stdout).toMatch(/grows like n\^\d\.\d.*; about .* at n = 3000, limit 2 s\n.*sure: /);
});

test.for([
  ['CE', 'int main( {', /error/],
  ['RE', programThat('abort();'), /inputs at n = \d+: .*SIGABRT/],
  ['TLE', programThat('for (;;);'), /on the smallest input/],
] as const)('%s leaves nothing to time', async ([verdict, source, message], context) => {
  needs(context, 'gcc');
  expect(await json(workspaceWith(BY_LENGTH, { 'a.c': source }), [...GROWTH, '--time-limit', '200ms'])).toMatchObject({
    exitCode: 1,
    exponent: null,
    points: [],
    failure: { verdict, message: expect.stringMatching(message) },
  });
});

test('a slow Java program keeps the JIT for Scanner, and still runs', async (context) => {
  needs(context, 'javac');
  const source = `class Main { public static void main(String[] a) {
    System.out.println(new java.util.Scanner(System.in).nextInt() + System.getProperty("java.vm.info")); } }`;
  const folder = folderWith({ ...ADDITION, 'a.java': source });
  const modes = await withSession({ jobs: 1 }, async (session) => {
    const { submission } = await prepareSubmission(session, { file: join(folder, 'a.java'), cases: join(folder, 't') });
    const modeOf = async (isSlow: boolean) => {
      const launch = interpreted(submission.program, isSlow).launch(submission.limits);
      return textOf((await session.pool.run(launch, { stdin: Buffer.from('7') })).stdout);
    };
    return [await modeOf(false), await modeOf(true)];
  });
  expect(modes).toEqual([expect.stringMatching(/^7interpreted/), expect.stringMatching(/^7mixed/)]);
});

test('a problem with no format, or with no sizes, has nothing to scale', async () => {
  const bare = await json(folderWith({ ...ADDITION, 'a.js': '0' }), ['growth', 'a.js', '-p', './t']);
  const fixed = await json(workspaceWith(TWO_NUMBERS, { 'a.js': '0' }), ['growth', 'a.js', '-p', 'p']);
  expect([bare, fixed]).toMatchObject([
    { exitCode: 2, error: { code: 'no-format', message: expect.stringContaining('nothing to scale') } },
    { exitCode: 2, error: { code: 'nothing-to-scale' } },
  ]);
});
