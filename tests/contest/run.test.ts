import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../../src/index.ts';
import { cli, folderWith, json } from '../support/cli.ts';

const ADD = 'read a b; echo "got $a" >&2; echo $((a + b))';
const piping = (input: string) => ({ stdin: 'pipe', input }) as const;

test("only the program's output goes to stdout, from a pipe or a file", async () => {
  const cwd = folderWith({ 'a.sh': ADD, 'x.txt': '\uFEFF1 2\r\n' });
  for (const ran of [cli(cwd, ['run', 'a.sh'], piping('1 2')), cli(cwd, ['run', 'a.sh', 'x.txt'])]) {
    expect(await ran).toMatchObject({
      stdout: '3',
      stderr: expect.stringMatching(/^got 1\n[\d.]+ ms of 2 s · [\d.]+ [KM]iB of 256 MiB$/),
      exitCode: 0,
    });
  }
});

test('output comes while the input is still open', async () => {
  const talk = cli(folderWith({ 'a.sh': 'while read n; do echo $((n * 2)); done' }), ['run', 'a.sh'], {
    stdin: 'pipe',
  });
  talk.stdin.write('21\n');
  expect(String(await once(talk.stdout, 'data'))).toBe('42\n');
  talk.stdin.end();
  expect((await talk).exitCode).toBe(0);
});

test('of a program that turns out to need a file, only the run that has it is shown', async () => {
  const cwd = folderWith({ 'a.sh': 'echo start; read n <input.txt; echo "n is $n"', 'x.txt': '5\n' });
  for (const ran of [cli(cwd, ['run', 'a.sh'], piping('5\n')), cli(cwd, ['run', 'a.sh', 'x.txt'])])
    expect(await ran).toMatchObject({ stdout: 'start\nn is 5', stderr: expect.stringMatching(/^[\d.]+ ms/) });
});

test('the prompt of a program that only looks for a file still comes', async () => {
  const source = '[ -e input.txt ] && exec <input.txt; echo ready; read n; echo $n';
  const talk = cli(folderWith({ 'a.sh': source }), ['run', 'a.sh'], { stdin: 'pipe' });
  expect(String(await once(talk.stdout, 'data'))).toBe('ready\n');
  talk.stdin.end('7\n');
  expect((await talk).stdout).toBe('ready\n7');
});

test('the run ends with the program, though the input stays open', async () => {
  expect(await cli(folderWith({ 'a.sh': 'echo 1' }), ['run', 'a.sh'], { stdin: 'pipe' })).toMatchObject({
    exitCode: 0,
  });
});

test.for([
  ['echo partial; exit 3', 'RE'],
  ['echo partial; while :; do :; done', 'TLE'],
] as const)('%s is %s, and what it printed is shown', async ([source, verdict]) => {
  const ran = await cli(folderWith({ 'a.sh': source }), ['run', 'a.sh', '--time-limit', '100ms']);
  expect(ran).toMatchObject({ stdout: 'partial', stderr: expect.stringMatching(`^${verdict} `), exitCode: 1 });
});

test('the reference answers a valid input, and no other', async () => {
  const cwd = folderWith({ '2206.sh': 'echo 7' });
  expect(await json(cwd, ['run', '2206.sh', '--save'], piping('1 3\n010\n'))).toMatchObject({
    verdict: 'WA',
    stdout: '7\n',
    expected: { text: '3\n' },
    exitCode: 1,
  });
  expect(readFileSync(join(cwd, 'cases/break-the-wall/own-1.out'), 'utf8')).toBe('3\n');
  const invalid = await json(cwd, ['run', '2206.sh', '--save'], piping('1 3\n01\n'));
  expect([invalid.verdict, invalid.saved, invalid.warnings[0]]).toEqual([
    null,
    undefined,
    expect.stringContaining('line 2'),
  ]);
});

test('an input is kept once, for its source alone, and --accept answers it', async () => {
  const cwd = folderWith({ 'a.sh': ADD, 'b.sh': ADD });
  await cli(cwd, ['run', 'a.sh'], piping('1 2\n'));
  expect((await cli(cwd, ['run', 'a.sh', '--again', '--save'])).stderr).toContain(
    'kept test/a/own-1.in with no answer',
  );
  await cli(cwd, ['run', 'a.sh', '--again', '--accept']);
  expect(await json(cwd, ['a.sh'])).toMatchObject({ verdict: 'AC', cases: [{ name: 'a/own-1' }] });
  expect((await json(cwd, ['b.sh'])).exitCode).toBe(2);
  expect((await json(cwd, ['run', 'b.sh', '--again'])).error.code).toBe('missing-file');
});

test('a run that failed has nothing to accept', async () => {
  const ran = await json(folderWith({ 'a.sh': 'exit 3', 'x.txt': '1\n' }), ['run', 'a.sh', 'x.txt', '--accept']);
  expect(ran).toMatchObject({ verdict: 'RE', warnings: [expect.stringMatching(/^nothing was kept/)] });
  expect(ran.saved).toBeUndefined();
});

test('the library runs a program on a text', async () => {
  const file = join(folderWith({ 'a.sh': ADD }), 'a.sh');
  expect(await run({ file, stdin: '20 22' })).toMatchObject({
    verdict: null,
    problem: null,
    stdout: '42\n',
    stderr: 'got 20\n',
  });
});

test('a kept input is whole, though the program ends before the pipe does', async () => {
  const cwd = folderWith({ 'a.sh': 'read a; echo $a' });
  const ran = cli(cwd, ['run', 'a.sh', '--save'], { stdin: 'pipe' });
  ran.stdin.write('1\n');
  await once(ran.stderr, 'data');
  ran.stdin.end('2\n');
  await ran;
  expect(readFileSync(join(cwd, 'test/a/own-1.in'), 'utf8')).toBe('1\n2\n');
});
