import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { summaryLine } from '../../src/report/summary.ts';
import { stress } from '../../src/stress/stress.ts';
import { folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const ARRAY = ['--input', 'n; a[n]; 1 <= n <= 40; 1 <= a <= 9', '--seed', '1'];
const HUNT = ['--iterations', '300', '--blind'];

/** Prints the sum of an array, but for what `change` does to it. */
const summing = (change = '') =>
  `#include <stdio.h>\nint a[4], n, x, sum;\nint main() { scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%d", &x), sum += x;\n${change};\nprintf("%d\\n", sum); }`;
const FILES = {
  'right.c': summing(),
  'overruns.c': summing('sum += a[n - 1] + (n > 4)'),
  'wrong-at-3.c': summing('sum += n == 3'),
  'wrong-from-30.c': summing('sum += n >= 30'),
};

describe('a given reference that overruns an array', () => {
  const NAMED = /the reference is at fault .*overruns\.c:4: index \d+ is out of bounds/;

  test.for([
    ['stress', ['stress', 'right.c', '--iterations', '80', '--blind']],
    ['judge', ['right.c']],
  ] as const)('gives no WA in %s, and its line is named', async ([, call], context) => {
    needs(context, 'gcc');
    const result = await json(folderWith(FILES), [...call, '--ref', 'overruns.c', ...ARRAY]);
    expect(result).toMatchObject({ verdict: 'AC', exitCode: 0 });
    expect(result.warnings.join()).toMatch(NAMED);
    if (call[0] === 'stress') expect(result.checkedUpTo).toBe(4);
    else expect(summaryLine(result, false)).toMatch(/answers were not checked on .*; the reference is at fault/);
  });

  test('still finds a small mistake', async (context) => {
    needs(context, 'gcc');
    const result = await json(folderWith(FILES), ['stress', 'wrong-at-3.c', '--ref', 'overruns.c', ...ARRAY, ...HUNT]);
    expect(result).toMatchObject({ verdict: 'WA', counterexample: { input: '3\n1 1 1\n', expected: '3\n' } });
    expect(result.warnings.join()).not.toMatch(/either|several/);
  });

  test('costs no right program its mark', async (context) => {
    needs(context, 'gcc');
    const sent = { 'class/ann.c': FILES['right.c'], 'class/bob.c': FILES['wrong-at-3.c'] };
    const folder = folderWith({ ...FILES, ...sent, 't/1.in': '1\n2\n', 't/1.out': '2\n' });
    const { submissions, warnings } = await json(folder, [
      'grade',
      'class',
      '--cases',
      't',
      '--ref',
      'overruns.c',
      ...ARRAY,
    ]);
    expect(submissions).toMatchObject([{ verdict: 'AC' }, { verdict: 'WA' }]);
    expect(warnings.join()).toMatch(NAMED);
  });

  test('is JE if that leaves no answer', async (context) => {
    needs(context, 'gcc');
    const folder = folderWith({ ...FILES, 't/1.in': '5\n1 1 1 1 1\n' });
    const { exitCode, error } = await json(folder, ['right.c', '--ref', 'overruns.c', '--cases', 't']);
    expect([exitCode, error.message]).toEqual([3, expect.stringMatching(/no answer could be checked.*overruns\.c:4/)]);
  });
});

test('a loop over all subsets that ends at once, since 1 << 31 is negative, gives no WA', async (context) => {
  needs(context, 'gcc');
  const subsets = `#include <time.h>\n${summing('if (n == 31) sum = 0; while (n == 30 && clock() < 1.3 * CLOCKS_PER_SEC)')}`;
  const folder = folderWith({ ...FILES, 'subsets.c': subsets });
  const input = ['--input', 'n; a[n]; 29 <= n <= 31; 1 <= a <= 1', '--seed', '1'];
  const { verdict, checkedUpTo } = await json(folder, ['stress', 'right.c', '--ref', 'subsets.c', ...input, ...HUNT]);
  expect(verdict).toBe('AC');
  expect(checkedUpTo).toBeLessThan(31);
});

describe('a brute force', () => {
  const hunt = (context, files: Record<string, string>, input: string, iterations: number) => {
    needs(context, 'python3');
    const folder = folderWith(files);
    return stress({ file: `${folder}/a.py`, reference: `${folder}/brute.py`, input, iterations, seed: 1, blind: true });
  };
  const LOOP = 'n = int(input())\nprint(sum(i % 3 == 0 for i in range(1, n + 1)))';

  test('that is slow in a value meets small ones first', async (context) => {
    const files = { 'brute.py': LOOP, 'a.py': 'n = int(input())\nprint(n // 3 + (n == 14))' };
    expect((await hunt(context, files, 'n; 1 <= n <= 1e12', 300)).counterexample.input).toBe('14\n');
  });

  test('is stopped on large ones, and the result says how far it went', async (context) => {
    const result = await hunt(
      context,
      { 'brute.py': LOOP, 'a.py': 'print(int(input()) // 3)' },
      'n; 1 <= n <= 1e12',
      90,
    );
    expect(result.checked.inputs).toBeGreaterThan(40);
    expect(result.checked.value).toBeLessThan(1e9);
    expect(result.warnings).toEqual([expect.stringMatching(/checked up to value .*too slow/)]);
  });

  test('that refuses large inputs does not keep them from the submission', async (context) => {
    const files = { 'brute.py': 'assert int(input()) <= 4', 'a.py': 'assert int(input()) <= 500' };
    const { verdict, counterexample } = await hunt(context, files, 'n; s[n]; s in [a]; 1 <= n <= 999', 2000);
    expect([verdict, Number.parseInt(counterexample.input, 10)]).toEqual(['RE', 501]);
  });
});

test("a hunt runs the suite's own cases", async () => {
  const file = `${folderWith({ 'a.sh': 'read n; [ $n -lt 9000 ]' })}/a.sh`;
  const input = 'n; n * (s); 1 <= n <= 9000; s in [a-z]; 1 <= |s| <= 9000; sum(|s|) <= 9000';
  expect(await stress({ file, input, iterations: 1000, seed: 1, blind: true })).toMatchObject({ verdict: 'RE' });
});

describe('two programs that differ only on large inputs', () => {
  test.for([
    ['stress', ['stress', 'right.c', ...HUNT]],
    ['judge', ['right.c']],
  ] as const)('may either be wrong in %s', async ([, call], context) => {
    needs(context, 'gcc');
    const result = await json(folderWith(FILES), [...call, '--ref', 'wrong-from-30.c', ...ARRAY]);
    expect(result).toMatchObject({ verdict: 'WA', exitCode: 1 });
    expect(result.warnings).toEqual([
      expect.stringMatching(/^either program may be wrong: right.c and wrong-from-30.c/),
    ]);
  });

  test("are told apart by the submission's own overflow", async (context) => {
    needs(context, 'gcc');
    const folder = folderWith({ ...FILES, 'overflows.c': summing('if (n >= 30) sum += 2147483647') });
    expect(await json(folder, ['overflows.c', '--ref', 'right.c', ...ARRAY])).toMatchObject({
      verdict: 'WA',
      warnings: [],
    });
  });
});

test.for([[['stress', 'halves.sh']], [['halves.sh']]])('%j hints at several answers', async ([call]) => {
  const folder = folderWith({
    'halves.sh': 'read n; echo $((n / 2)) $((n - n / 2))',
    'ref.sh': 'read n; echo 1 $((n - 1))',
  });
  const result = await json(folder, [...call, '--ref', 'ref.sh', '--input', 'n; 2 <= n <= 100', '--seed', '1']);
  expect(result.verdict).toBe('WA');
  expect(result.warnings.join()).toMatch(/differ on \d+ of \d+ inputs: .* several answers, pass --checker/);
});

describe('a suite with cases missing', () => {
  const files = {
    'judge.config.json': '{ "version": 1 }',
    'generators/echo/format.txt': 'n; 1 <= n <= 9',
    'reference/echo/solution.ts': `export function solve(text: string) { if (process.env.BUSY && +text === 9) throw new Error('busy'); return text; }`,
    'class/ann.sh': 'read n; echo $((n % 9))',
  };

  test('is made again, and so are the grades that rest on it', async () => {
    const folder = folderWith(files);
    const grade = async (BUSY: string) =>
      (await json(folder, ['grade', 'class', '-p', 'echo'], { env: { BUSY, JUDGE_CACHE_DIR: join(folder, '.cache') } }))
        .submissions[0];
    expect(await grade('1')).toMatchObject({ verdict: 'AC' });
    expect(await grade('')).toMatchObject({ verdict: 'WA', reused: false });
    expect(await grade('1')).toMatchObject({ verdict: 'WA', reused: true });
  });
});

test.for([
  ['a reference', { 'ref.py': 'print(int(input()) * 2)' }],
  ['no reference', {}],
])('a stored case that no draw would give is found, with %s', async ([, files], context) => {
  needs(context, 'python3');
  const folder = folderWith({
    ...files,
    'a.py': 'n = int(input())\nprint(0 if n * n % 1000003 == 271828183 ** 2 % 1000003 else n * 2)',
    ...{ 't/1.in': '1\n', 't/1.out': '2\n', 't/2.in': '271828183\n', 't/2.out': '543656366\n' },
  });
  const given = { cases: join(folder, 't'), reference: files['ref.py'] && join(folder, 'ref.py') };
  const settings = { input: 'n; 1 <= n <= 1e9', iterations: 1500, seed: 1, blind: true };
  const { verdict, counterexample } = await stress({ file: join(folder, 'a.py'), ...given, ...settings });
  expect([verdict, counterexample.input, counterexample.expected]).toEqual(['WA', '271828183\n', '543656366\n']);
});
