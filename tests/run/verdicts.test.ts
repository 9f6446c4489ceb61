import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Facts } from '../../src/run/types.ts';
import { ruleOnRun } from '../../src/run/verdict.ts';
import { which } from '../../src/run/which.ts';
import { ADDITION, folderWith, json, judgeSource } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const LIMITS = ['--time-limit', '300ms', '--output-limit', '1M'];

describe.for([
  ['confined', []],
  ['unconfined', ['--no-sandbox']],
] as const)('%s', ([, flags]) => {
  test.for([
    ['a loop', 'a.sh', 'while :; do :; done', 'TLE', /CPU time/],
    ['a sleep', 'a.sh', 'sleep 30', 'TLE', /slept or waited/],
    ['stopping itself', 'a.sh', 'kill -STOP $$', 'TLE', /slept or waited/],
    ['a flood', 'a.sh', 'yes', 'OLE', /printed more than 1 MiB/],
    ['one byte too many', 'a.sh', 'head -c 1048577 /dev/zero', 'OLE', /printed more/],
    ['a flood on stderr', 'a.sh', 'yes >&2', 'TLE', /CPU time/],
    ['a right answer and then a failure', 'a.sh', 'echo 3; exit 4', 'RE', /status 4/],
    ['a signal', 'a.sh', 'kill -FPE $$', 'RE', /division or modulo by zero \(SIGFPE\)/],
    ['no output', 'a.sh', 'true', 'WA', /nothing was printed/],
    ['a child that holds stdout open', 'a.sh', 'sleep 30 & echo 3', 'AC', /^$/],
  ] as const)('%s', async ([, name, source, verdict, message], context) => {
    needs(context, 'cc');
    const { cases } = await judgeSource(name, source, [...LIMITS, ...flags]);
    expect(cases[0]).toMatchObject({ verdict, message: expect.stringMatching(message) });
  });
});

test.for([
  ['a.py', 'while True: print("x" * 1000)'],
  ['a.js', 'for (;;) console.log("x".repeat(1000));'],
] as const)('a flood from %s, which ignores SIGXFSZ, is OLE', async ([name, source], context) => {
  needs(context, 'python3');
  expect((await judgeSource(name, source, ['--output-limit', '1M'])).verdict).toBe('OLE');
});

test('a flood too slow to reach the output limit is OLE, and skips like a TLE', async () => {
  const source = `printf '%070000d' 0; while :; do echo 1; done`;
  const more = { 't/2.in': '', 't/2.out': '' };
  const verdicts = async (files: object, ...flags: string[]) =>
    (await judgeSource('a.sh', source, ['--time-limit', '300ms', ...flags], { ...more, ...files })).cases
      .map(({ verdict }) => verdict)
      .join();
  expect(await verdicts({})).toBe('OLE,SKIP');
  expect(await verdicts({ 't/1.out': '1\n'.repeat(5e6) })).toBe('TLE,SKIP');
  expect(await verdicts({ 'check.sh': 'exit 1' }, '--checker', 'check.sh')).toBe('TLE,SKIP');
});

test.for([
  [
    'a local array of 1 GiB',
    'MLE',
    'int main() { volatile char a[1 << 30]; for (int i = 0; i < 1 << 30; i++) a[i] = 1; }',
  ],
  ['a global one of 16 TiB', 'MLE', 'char a[1L << 44]; int main() { for (volatile char *p = a; ; p++) *p = 1; }'],
  ['a null pointer', 'RE', 'int *volatile p; int main() { return *p; }'],
] as const)('%s is %s', async ([, verdict, source], context) => {
  needs(context, 'gcc');
  expect((await judgeSource('a.c', source, ['--memory-limit', '64'])).verdict).toBe(verdict);
});

test('RE shows the end of a long stderr', async () => {
  const { failure } = await judgeSource('a.sh', 'seq 1000000 >&2; echo last words >&2; exit 1');
  expect(failure.stderr).toMatch(/999999\n1000000\nlast words$/);
});

describe('limits outrank signals', () => {
  const limits = { timeMs: 1000, memoryMiB: 64, outputMiB: 1 };
  const crash: Facts = {
    ending: { kind: 'signalled', signal: 'SIGSEGV' },
    cpuMs: 5,
    wallMs: 5,
    peakKiB: 1000,
    stdout: Buffer.alloc(0),
    stderr: '',
  };
  test.for([
    [{}, 'RE'],
    [{ cpuMs: 1000.1 }, 'TLE'],
    [{ peakKiB: 65537 }, 'MLE'],
    [{ stderr: 'heap is gone' }, 'MLE'],
    [{ ending: { kind: 'not-started', error: 'ENOENT' } }, 'JE'],
    [
      { ending: { kind: 'exited', code: 0 }, cpuMs: 1000, wallMs: 9000, peakKiB: 65536, stderr: 'heap is gone' },
      undefined,
    ],
  ] as const)('%j is %s', ([change, verdict]) => {
    expect(ruleOnRun({ ...crash, ...change }, limits, { outOfMemory: /heap is gone/ })?.verdict).toBe(verdict);
  });
});

test('with no C compiler, the plain runner judges and says what it cannot do', async () => {
  const folder = folderWith({
    ...ADDITION,
    'ok.js': 'console.log(3)',
    'loop.js': 'for (;;);',
    'crash.js': 'null.x',
    'flood.js': 'for (;;) console.log("x".repeat(9999))',
  });
  mkdirSync(join(folder, 'bin'));
  symlinkSync(which('sh') as string, join(folder, 'bin/sh'));
  const env = { PATH: join(folder, 'bin'), JUDGE_CACHE_DIR: join(folder, 'cache') };
  const run = (file: string, time = '20') =>
    json(folder, [file, '--cases', 't', '--time-limit', time, '--output-limit', '1'], { env });
  const accepted = await run('ok.js');
  expect(accepted).toMatchObject({ verdict: 'AC', confined: false, cases: [{ peakKiB: null }] });
  expect(accepted.warnings[0]).toMatch(/no C compiler.*memory is neither measured nor limited.*not confined/);
  expect(
    [await run('loop.js', '300ms'), await run('crash.js'), await run('flood.js')].map(({ verdict }) => verdict),
  ).toEqual(['TLE', 'RE', 'OLE']);
});
