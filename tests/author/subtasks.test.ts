import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgeScript, sh, workspace } from '../refereeing/programs.ts';
import { cli, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const INPUT = 'n; a[n]; 1 <= n <= 50; -9 <= a <= 9';
const FORMAT_TS = `import { defineFormat, int } from 'local-judge/format';
  export default defineFormat((f) => f.line({ n: int(1, 50) }).array('a', 'n', int(-9, 9)));`;
const GROUPS = [
  { name: 'small', points: 20, input: 'n <= 5' },
  { name: 'no negatives', points: 30, input: 'a >= 0' },
  { name: 'full', points: 50 },
];

const sum = (add: string) => `read n; read a; s=0; i=0; for x in $a; do i=$((i+1)); ${add}; done; echo $s`;
const RIGHT = sum('s=$((s+x))');
const firstOnly = (count: number) => sum(`[ $i -gt ${count} ] || s=$((s+x))`);
const FILES = {
  'cases/p/sample-1.in': '6\n1 1 1 1 1 -1\n',
  'cases/p/sample-1.out': '4\n',
  'reference/p/solution.sh': sh(RIGHT),
};

describe.concurrent("a group's input", () => {
  test.for([
    ['one line', { 'generators/p/format.txt': INPUT }],
    ['a format.ts', { 'generators/p/format.ts': FORMAT_TS }],
  ] as const)('narrows %s, up to its own limit and no further', async ([, files]) => {
    const cwd = workspace({ ...FILES, ...files }, { groups: GROUPS });
    const scores = [];
    for (const script of [firstOnly(5), firstOnly(4), sum('s=$((s+(x<0 ? -x : x)))')])
      scores.push((await judgeScript(cwd, 'p', script)).score);
    expect(scores).toEqual([20, 0, 30]);
  });

  test('refuses a stored case that it names and that breaks it', async () => {
    const groups = [{ name: 'small', points: 100, input: 'n <= 5', cases: ['sample-*'] }];
    await expect(judgeScript(workspace(FILES, { input: INPUT, groups }), 'p', RIGHT)).rejects.toThrow(
      /case sample-1 breaks n <= 5 of group "small": .*sample-1.in line 1: n must be between 1 and 5, found 6/,
    );
  });

  test('shows a mistake in it', async () => {
    const cwd = workspace(
      { ...FILES, 'generators/p/format.ts': FORMAT_TS },
      { groups: [{ name: 'small', points: 100, input: 'm <= 5' }] },
    );
    const expected = {
      exitStatus: 2,
      message: 'group "small": the layout has no m\n  m <= 5\n  ^\nthe names are n, a',
    };
    await expect(judgeScript(cwd, 'p', RIGHT)).rejects.toMatchObject(expected);
  });

  test('holds gen and validate to its limits', async () => {
    const cwd = workspace(FILES, { input: INPUT, groups: GROUPS });
    const made = await cli(cwd, ['gen', '-p', 'p', '--group', 'small', '--generator', 'max-values']);
    const checked = await cli(cwd, ['validate', '-p', 'p', '--group', 'small', 'cases/p/sample-1.in']);
    expect([made.stdout, checked.exitCode]).toEqual(['5\n9 9 9 9 9', 1]);
  });

  test('is kept by the export, with the declared scores', async () => {
    const cwd = workspace(
      { ...FILES, 'reference/p/five.sh': sh(`# score: 20\n${firstOnly(5)}`) },
      { input: INPUT, groups: GROUPS },
    );
    expect((await cli(cwd, ['export', '-p', 'p', '--out', 'out'])).exitCode).toBe(0);
    const read = (name: string) => readFileSync(join(cwd, 'out', name), 'utf8');
    expect(read('submissions/submissions.yaml')).toMatch(/five.sh": .*"score":20/);
    expect(read('data/secret/01-small/test_group.yaml')).toContain('input_validator_args: {"format":["n <= 5"]}');
    expect((await judgeScript(cwd, 'out', firstOnly(5))).score).toBe(20);
    const { execa } = await import('execa');
    const statusOf = async (...args: string[]) =>
      (
        await execa('./run', args, {
          cwd: join(cwd, 'out/input_validators/format'),
          input: FILES['cases/p/sample-1.in'],
          reject: false,
        })
      ).exitCode;
    expect([await statusOf(), await statusOf('n <= 5')]).toEqual([42, 43]);
  });
});

test('a problem with a grader and a solution of two files exports whole', async (context) => {
  needs(context, 'python3');
  const cwd = workspace({
    'cases/p/1.in': '4\n',
    'cases/p/1.out': '8\n',
    'reference/p/include/python/grader.py': 'from solution import twice\nprint(twice(int(input())))\n',
    'reference/p/solution.py': 'from two import TWO\ndef twice(n): return TWO * n\n',
    'reference/p/two.py': 'TWO = 2\n',
    'mine.py': 'def twice(n): return n + n\n',
  });
  expect((await cli(cwd, ['export', '-p', 'p', '--out', 'out'])).exitCode).toBe(0);
  expect((await json(cwd, ['mine.py', '-p', 'out'])).verdict).toBe('AC');
  expect((await cli(cwd, ['verify', 'out'])).exitCode).toBe(0);
});
