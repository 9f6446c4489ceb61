import { expect, test } from 'vitest';
import { cli, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { BY_LENGTH, programThat, TWO_NUMBERS, workspaceWith } from './workspace.ts';

const GROWTH = ['growth', 'a.c', '-p', 'p', '--for', '1s'];
const CUBIC = programThat('for (volatile long i = 0; i < a * a * a * 10; i++);');

test('a cubic program has the same exponent every time, beside that of the reference', async (context) => {
  needs(context, 'gcc');
  const folder = workspaceWith(BY_LENGTH, {
    'a.c': CUBIC,
    'reference/p/solution.ts': `export const solve = (text: string) => text.trim().split(/\\s+/).map(Number)[0];`,
  });
  const result = await json(folder, GROWTH);
  expect(result).toMatchObject({ exitCode: 0, shape: 'power', exponent: 3, family: { sizeName: 'n', maxSize: 3000 } });
  expect(result.referenceExponent).toBeCloseTo(1, 1);
  expect(result.projectedMs).toBeGreaterThan(2000);

  const { stdout } = await cli(folder, GROWTH, { env: { NO_COLOR: '1' } });
  const sizes = result.countedPoints.map(({ size }) => size);
  expect(stdout).toMatch(/2 s │[-·*]+ limit/);
  expect(stdout).toMatch(/grows like n\^3\.0, the reference like n\^1\.0; about .* at n = 3000/);
  expect(stdout).toContain(
    `sure: the exponent is within 0.1 over n = ${sizes[0]} to ${sizes.at(-1)}, by counting steps`,
  );
});

test('lengths with different limits grow in step', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith({ 'a.c': programThat('for (volatile long i = 0; i < a * a * b; i++);') });
  const input = 'n q; a[n]; b[q]; 1 <= n <= 100; 1 <= q <= 2000; 0 <= a, b <= 9';
  const result = await json(folder, [...GROWTH.toSpliced(2, 2), '--input', input]);
  expect(result).toMatchObject({ exponent: expect.closeTo(3, 0.7), family: { sizeName: 'q', maxSize: 2000 } });
});

test('a cap on the sum of many tests does not hide the cost of one', async (context) => {
  needs(context, 'gcc');
  const source = `#include <stdio.h>
int main() { long t, n, a; scanf("%ld", &t);
  while (t--) { scanf("%ld", &n); for (long i = 0; i < n; i++) scanf("%ld", &a); for (volatile long i = 0; i < n * n; i++); } }`;
  const input = 't; t * (n; a[n]); 1 <= t <= 1e4; 1 <= n <= 5000; sum(n) <= 5000; 1 <= a <= 9';
  expect(await json(folderWith({ 'a.c': source }), [...GROWTH.toSpliced(2, 2), '--input', input])).toMatchObject({
    exponent: 2,
    family: { sizeName: 'n', maxSize: 5000 },
    warnings: [expect.stringContaining('a single test')],
  });
});

test('an input with no lengths grows in its values', async (context) => {
  needs(context, 'gcc');
  const source = programThat('for (volatile long i = 0; i < a * b; i++);');
  const result = await json(workspaceWith(TWO_NUMBERS, { 'a.c': source }), GROWTH);
  expect(result).toMatchObject({ exponent: 2, family: { sizeName: 'a', maxSize: 1000 } });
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

test('Scanner does not hide the growth of a Java program', async (context) => {
  needs(context, 'javac');
  const source = `class Main { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int[] a = new int[in.nextInt()];
    long pairs = 0;
    for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
    for (int i = 0; i < a.length; i++) for (int j = 0; j < i; j++) pairs += a[i] ^ a[j];
    System.out.println(pairs); } }`;
  const result = await json(workspaceWith(BY_LENGTH, { 'a.java': source }), GROWTH.with(1, 'a.java'));
  expect(result.exponent).toBeCloseTo(2, 1);
});

test('inputs that hardly vary in size leave nothing to scale', async () => {
  const result = await json(folderWith({ 'a.js': '0' }), ['growth', 'a.js', '--input', 'a; 1 <= a <= 3']);
  expect(result).toMatchObject({ exitCode: 2, error: { code: 'nothing-to-scale' } });
});

test('it needs only a description, and keeps to what the validator accepts', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith({
    'a.c': programThat('if (a % 2) abort(); for (volatile long i = 0; i < a * a; i++);'),
    'even.sh': 'read n; [ $((n % 2)) = 0 ]',
  });
  const described = ['--input', 'n; a[n]; 1 <= n <= 1000; 0 <= a <= 9', '--validator', 'even.sh'];
  const result = await json(folder, [...GROWTH.toSpliced(2, 2), ...described]);
  expect(result).toMatchObject({ exitCode: 0, exponent: 2, referenceExponent: null, warnings: [] });
});

test('the largest size that a generator printed is called a guess', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith({
    'a.c': programThat('for (volatile long i = 0; i < a * a; i++); a += 1000;'),
    'gen.sh': 'n=$(( $(echo "$1" | cksum | cut -d" " -f1) % 200 + 1 )); echo $n; seq -s" " $n',
  });
  const result = await json(folder, [...GROWTH.toSpliced(2, 2), '--gen', 'gen.sh']);
  expect(result).toMatchObject({ exponent: expect.closeTo(2, 1), basis: 'guessed' });
  expect(result.warnings).toContainEqual(expect.stringContaining('largest size are only a guess'));
});
