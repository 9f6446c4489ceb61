import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fewestCovering } from '../../src/author/harden/cover.ts';
import { cli, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

/** Does a sum reach 100? The suite has no input at which it is exactly that, nor one of two numbers. */
const STORED = {
  'judge.config.json': '{"version":1}',
  'cases/reach/sample-1.in': '1\n7\n',
  'cases/reach/sample-1.out': 'no\n',
  'cases/reach/sample-2.in': '1\n60\n',
  'cases/reach/sample-2.out': 'no\n',
  'reference/reach/solution.c': `#include <stdio.h>
int main(void) {
  int n, x, sum = 0;
  scanf("%d", &n);
  while (n-- > 0) { scanf("%d", &x); sum += x; }
  puts(sum >= 100 ? "yes" : "no");
}`,
  'reference/reach/first-only.sh': '# verdict: WA\nread n; read a b; [ $a -ge 100 ] && echo yes || echo no',
};
const REACH = {
  ...STORED,
  'generators/reach/gen.sh': 'case $1 in ?|10) echo 1; echo $(($1 * 30));; *) echo 2; echo 60 40;; esac',
};

// With no harmless mistake to hunt against, a run ends as soon as every mutant is caught.
test('it finds what a suite lets through, and after --save the suite catches it', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith(REACH);
  const before = await json(folder, ['harden', '--for', '10m']);
  expect(before).toMatchObject({ exitCode: 1, problem: 'reach', mutants: 3, killedBefore: 1, killedAfter: 3 });
  expect(before.added).toMatchObject([
    {
      catches: [
        { file: 'first-only.sh', kind: 'declared' },
        { line: 6, change: 'sum >= 100 → sum > 100' },
      ],
    },
  ]);
  expect(readFileSync(before.added[0].path, 'utf8')).toBe('2\n60 40\n');
  expect(readdirSync(join(folder, 'cases/reach'))).toHaveLength(4);

  const { stdout, exitCode } = await cli(folder, ['harden', 'reach', '--for', '10m', '--save']);
  expect(stdout).toMatch(/^saved cases\/reach\/harden-\w+\.in/);
  expect(stdout).toContain('solution.c:6:8  sum >= 100 → sum > 100');
  expect(exitCode).toBe(0);
  expect(await json(folder, ['harden', '--for', '10m'])).toMatchObject({ killedBefore: 3, added: [], survivors: [] });
});

test('with nothing to hunt with, it lists the survivors; the mistakes in a C program share one build', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith(STORED);
  expect(await json(folder, ['harden', '--for', '10m'], { env: { JUDGE_CACHE_DIR: 'cache' } })).toMatchObject({
    exitCode: 1,
    mutants: 3,
    survivors: [
      { file: 'first-only.sh', line: null },
      { file: 'solution.c', line: 6, sourceLine: 'puts(sum >= 100 ? "yes" : "no");' },
    ],
    warnings: [expect.stringContaining('nothing was hunted for')],
  });
  const builds = readdirSync(join(folder, 'cache/v1/builds')).filter((name) => !name.startsWith('.'));
  expect(builds).toHaveLength(['solution.c', 'first-only.sh', 'every mistake'].length);
});

test('a solution that fails the suite has no mutants counted', async (context) => {
  needs(context, 'gcc', 'python3');
  const folder = folderWith({ ...STORED, 'reference/reach/liar.py': '# verdict: AC\nprint("yes" if 1 < 2 else "no")' });
  const result = await json(folder, ['harden', '--for', '10m']);
  expect(result.warnings).toContain('liar.py is left out: it is declared accepted, but gets WA on sample-1');
  expect(result.mutants).toBe(3);
});

test('the cover takes small inputs first, and none that it can do without', () => {
  const input = (bytes: number, targets: string) => ({ bytes, catches: new Set(targets) });
  const inputs = [input(5, 'a'), input(9, 'ab'), input(8, 'ab'), input(7, 'c'), input(1e6, 'abc'), input(2e6, 'cd')];
  expect(fewestCovering(inputs).map(({ bytes }) => bytes)).toEqual([8, 2e6]);
});
