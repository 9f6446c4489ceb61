import { describe, expect, test } from 'vitest';
import { cli, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { DOUBLER, DOUBLING, type Files, judgeScript, sh, workspace } from './programs.ts';

function problemWith(interactor: string, protocol = 'testlib', files: Files = {}, name = 'interactor.sh') {
  return workspace(
    { 'cases/p/1.in': '21\n', [`reference/p/${name}`]: interactor, ...files },
    { protocol, outputLimit: '1M' },
  );
}

const talk = (cwd: string, body: string) => judgeScript(cwd, 'p', body, { timeLimitMs: 150 });

describe.concurrent.for(['testlib', 'kattis'] as const)('an interactor in the %s protocol', (protocol) => {
  test.for([
    ['a right reply', DOUBLER, 'AC'],
    ['a wrong reply, then a crash', 'read n; echo 1; kill -SEGV $$', 'WA'],
    ['a wrong reply, then an endless loop', 'read n; echo 1; while :; do :; done', 'WA'],
    ['a flood of wrong replies', 'yes', 'WA'],
    ['a crash before any reply', 'read n; exit 1', 'RE'],
    ['a right reply, then a crash', `${DOUBLER}; exit 1`, 'RE'],
    ['a right reply, then an endless loop', `${DOUBLER}; while :; do :; done`, 'TLE'],
    ['an endless loop before any reply', 'while :; do :; done', 'TLE'],
    ['an exit before any reply', 'exit 0', protocol === 'testlib' ? 'PE' : 'WA'],
  ] as const)('%s', async ([, body, verdict]) => {
    expect((await talk(problemWith(DOUBLING[protocol], protocol), body)).verdict).toBe(verdict);
  });

  test('a deadlock is TLE with a hint to flush', async (context) => {
    needs(context, 'gcc');
    const source =
      '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); scanf("%d", &n); }';
    const args = [`${folderWith({ 'a.c': source })}/a.c`, '-p', 'p', '--time-limit', '300ms'];
    const { cases } = await json(problemWith(DOUBLING[protocol], protocol), args);
    expect(cases).toMatchObject([{ verdict: 'TLE', message: expect.stringContaining('flush') }]);
  });
});

describe.concurrent('interaction', () => {
  test('a failure shows the transcript', async () => {
    const cwd = problemWith(DOUBLING.testlib, 'testlib', { 'a.sh': sh('read n; echo 41') });
    const { stdout } = await cli(cwd, ['a.sh', '-p', 'p']);
    expect(stdout).toMatch(/not the double[\s\S]*< 21[\s\S]*> 41/);
  });

  test('an interactor may write on after the submission has gone', async () => {
    const cwd = problemWith(sh('seq 100000; read reply || exit 1'));
    expect((await talk(cwd, 'exit 0')).verdict).toBe('WA');
  });

  test.for([
    ['input()', 'exit 0', 'WA'],
    ['kind, value = sys.stdin.readline().split()', 'exit 0', 'WA'],
    ['sys.stdin.read(); misspelt', DOUBLER, 'JE'],
    ['input(); sum(range(10 ** 6)); int("x")', DOUBLER, 'JE'],
  ] as const)('an interactor that dies is JE, unless it wanted a reply: %s', async ([line, body, verdict], context) => {
    needs(context, 'python3');
    const cwd = problemWith(`import sys\nprint(1, flush=True)\n${line}\n`, 'testlib', {}, 'interactor.py');
    expect((await judgeScript(cwd, 'p', body)).verdict).toBe(verdict);
  });

  test.for([
    ['points 0.5', 7],
    ['partially correct (50)', 50],
  ] as const)('"%s" needs a program that ends well', async ([words, status]) => {
    const cwd = problemWith(sh(`echo 1; read reply; echo "${words}" >&2; exit ${status}`));
    expect(await talk(cwd, DOUBLER)).toMatchObject({ verdict: 'WA', score: 50 });
    expect(await talk(cwd, `${DOUBLER}; read end; exit 1`)).toMatchObject({ verdict: 'RE', score: 0 });
  });

  test('an interactor that crashes is JE', async () => {
    expect(await talk(problemWith(sh('kill -SEGV $$')), DOUBLER)).toMatchObject({ verdict: 'JE' });
  });

  test('a flood that the interactor keeps reading is OLE', async () => {
    expect((await judgeScript(problemWith(sh('cat > /dev/null')), 'p', 'yes')).verdict).toBe('OLE');
  });

  test("a checker compares the interactor's output with what the reference made it write", async () => {
    const cwd = problemWith(sh('cat "$1"; read reply; echo "$reply" > "$2"'), 'testlib', {
      'reference/p/checker.sh': sh('cmp -s "$2" "$3"'),
      'reference/p/solution.sh': sh(DOUBLER),
    });
    expect((await talk(cwd, DOUBLER)).verdict).toBe('AC');
    expect((await talk(cwd, 'read n; echo 1')).verdict).toBe('WA');
  });
});
