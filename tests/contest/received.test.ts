import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { contestOf, letterOf, siteNumberOf } from '../../src/problem/sites.ts';
import { BIN, folderWith, json, writeFiles } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { receive, round } from './companion.ts';

const TRIANGLE = 'read n; echo $((n * (n + 1) / 2))';
const COUNT = round(7001, 'H1. Count', [['3\n', '6\n']]);
const FACTORIAL = round(7001, 'I. Factorial', [
  ['3\n', '6\n'],
  ['4\n', '24\n'],
]);

test.for([
  ['https://www.acmicpc.net/problem/1753', '1753', undefined, undefined],
  ['https://codeforces.com/problemset/problem/2061/H1', '2061H1', 'h1', '2061'],
  ['https://codeforces.com/gym/104555/problem/C', '104555C', 'c', '104555'],
  ['https://atcoder.jp/contests/abc300/tasks/abc300_a', 'abc300_a', undefined, 'abc300'],
  ['https://cses.fi/problemset/task/1068/', '1068', undefined, undefined],
  ['https://usaco.org/index.php?page=viewproblem2&cpid=855', '855', undefined, undefined],
  ['https://open.kattis.com/problems/hello', undefined, undefined, undefined],
] as const)('%s is read', ([url, number, letter, contest]) => {
  expect([siteNumberOf(url), letterOf('A Title', url), contestOf(url)]).toEqual([number, letter, contest]);
});

test('a letter or a number names the problem, and one passed sample does not', async () => {
  const cwd = folderWith({ 'i.sh': TRIANGLE, 'sol.sh': TRIANGLE, '7001i.sh': TRIANGLE, i: 'a compiled program' });
  await receive(cwd, [COUNT]);
  const refusal = { exitCode: 2, error: { message: expect.stringContaining('one passed sample is too little') } };
  expect(await json(cwd, ['sol.sh'])).toMatchObject(refusal);
  await receive(cwd, [FACTORIAL]);
  expect(await json(cwd, ['sol.sh'])).toMatchObject(refusal);
  for (const args of [['i.sh'], ['7001i.sh'], ['sol.sh', '-p', 'I']])
    expect(await json(cwd, args)).toMatchObject({ problem: 'i-factorial', verdict: 'WA' });
});

test('a letter means the contest of its folder, and among several there the latest', async () => {
  const cwd = folderWith({ 'judge.config.json': '{"version": 1}', 'one/a.sh': 'echo 1', 'two/a.sh': 'echo 2' });
  await receive(join(cwd, 'one'), [round(1, 'A. First', [['', '1']])]);
  await receive(join(cwd, 'two'), [round(2, 'A. Second', [['', '2']])]);
  expect(await json(cwd, ['one/a.sh'])).toMatchObject({ problem: 'a-first', verdict: 'AC', warnings: [] });
  expect(await json(join(cwd, 'two'), ['../one/a.sh', '-p', 'a'])).toMatchObject({ problem: 'a-second' });
  await receive(join(cwd, 'two'), [round(3, 'A. Third', [['', '3']])]);
  expect(await json(cwd, ['two/a.sh'])).toMatchObject({
    problem: 'a-third',
    warnings: [expect.stringContaining('pass -p a-second')],
  });
});

test('allowances are those of the site', async (context) => {
  needs(context, 'python3');
  const cwd = folderWith({ 'a.py': 'print(1)' });
  const problem = round(1, 'A. One', [['', '1']]);
  await receive(cwd, [problem, { ...problem, name: 'Two', url: 'https://www.acmicpc.net/problem/9999' }]);
  expect((await json(cwd, ['a.py'])).limits.timeMs).toBe(1000);
  expect((await json(cwd, ['a.py', '-p', '9999'])).limits.timeMs).toBeGreaterThan(1000);
});

test('a problem that comes again updates its limits, and replaces neither source nor case', async () => {
  const cwd = folderWith({ 'my/template.sh': '# begin here\n' });
  const flags = ['--template', 'my/template.sh'];
  await receive(cwd, [COUNT], flags);
  expect(readFileSync(join(cwd, 'h1.sh'), 'utf8')).toBe('# begin here\n');
  writeFiles(cwd, { 'h1.sh': TRIANGLE });
  const tests = [
    { input: '1\n', output: '1\n' },
    { input: '3\n', output: '7\n' },
  ];
  const [again] = await receive(cwd, [{ ...COUNT, timeLimit: 3000, tests }], flags);
  expect(again).toMatchObject({ updated: ['timeLimit'], warnings: [expect.stringContaining('sample-1.out is not')] });
  expect(await json(cwd, ['h1.sh'])).toMatchObject({ verdict: 'AC', cases: [{}, {}], limits: { timeMs: 3000 } });
});

test('named files are kept, and a transcript is no case', async () => {
  const cwd = folderWith({ 'a.sh': 'cat barn.in > barn.out', 'b.sh': 'echo "? 1"' });
  const files = { input: { type: 'file', fileName: 'barn.in' }, output: { type: 'file', fileName: 'barn.out' } };
  await receive(cwd, [
    round(1, 'A. Barn', [['5', '5']], files),
    round(1, 'B. Guess', [['<', '? 1']], { interactive: true }),
  ]);
  expect(await json(cwd, ['a.sh'])).toMatchObject({ verdict: 'AC', warnings: [] });
  expect(await json(cwd, ['b.sh'])).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringContaining('interactor') },
  });
  expect(readFileSync(join(cwd, 'reference/b-guess/transcript.md'), 'utf8')).toContain('? 1');
});

test('new adds what a received problem lacks, and its examples decide nothing', async () => {
  const cwd = folderWith({ 'h1.sh': TRIANGLE });
  await receive(cwd, [COUNT]);
  expect(await json(cwd, ['new', 'h1'])).toMatchObject({ problem: 'h1-count', exitCode: 0 });
  expect(readdirSync(join(cwd, 'reference/h1-count'))).toEqual(['solution.ts', 'statement.md']);
  const { verdict, cases, warnings } = await json(cwd, ['h1.sh']);
  expect([verdict, cases.length]).toEqual(['AC', 1]);
  expect(warnings.join()).toContain('solution.ts is not used yet');
  expect(await json(cwd, ['new', 'h1'])).toMatchObject({ error: { code: 'exists' } });
});

test('new leaves nothing when a write fails half way', async () => {
  // Files may hold 512 bytes, which some of the template's do not exceed and others do.
  const cwd = folderWith();
  const script = `trap '' XFSZ; ulimit -f 1; exec "$0" "$1" new demo`;
  const { exitCode, stderr } = await execa('sh', ['-c', script, process.execPath, BIN], { cwd, reject: false });
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining('EFBIG')]);
  expect(readdirSync(cwd)).toEqual([]);
});
