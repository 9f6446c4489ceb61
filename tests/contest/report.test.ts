import { expect, test } from 'vitest';
import type { JudgeResult } from '../../src/index.ts';
import { hintsOn } from '../../src/judge/hints.ts';
import { ADDITION, cli, folderWith, json, judgeSource } from '../support/cli.ts';

const ADD = 'read a b; echo $((a + b))';
const lastLine = async (files, ...flags: string[]) =>
  (await cli(folderWith({ 'a.sh': ADD, ...files }), ['a.sh', '--cases', 't', ...flags])).stdout.split('\n').at(-1);

test('the last line of an AC says how little it rests on', async () => {
  expect(await lastLine({ 't/sample-1.in': '1 2', 't/sample-1.out': '3' })).toMatch(
    /^AC .*on samples alone: .*--input/,
  );
  expect(await lastLine(ADDITION)).toMatch(/^AC .*on small cases \(the largest has 4 B\) alone: .*--input/);
  expect(await lastLine({ 't/1.in': `1 2\n${'0\n'.repeat(50_000)}`, 't/1.out': '3' })).not.toContain('alone');
  const described = await lastLine(ADDITION, '--input', 'a b; 1 <= a, b <= 100');
  expect(described).toMatch(/^AC .*answers were not checked on \d+ cases.*--ref/);
  expect(described).not.toContain('alone');
});

test('a case with no answer is shown, blocks nothing and is no pass', async () => {
  const cwd = folderWith({ ...ADDITION, 't/0.in': '20 22', 'a.sh': ADD, 'crash.sh': `${ADD}; test $a = 1` });
  expect(await json(cwd, ['a.sh', '--cases', 't'])).toMatchObject({
    verdict: 'AC',
    score: 100,
    cases: [{ verdict: 'SKIP', unchecked: true, printed: { stdout: { text: '42\n' } } }, { verdict: 'AC' }],
  });
  const { stdout } = await cli(cwd, ['a.sh', '--cases', 't']);
  expect(stdout).toContain('0, which has no answer, printed\n  42\n');
  expect(stdout).toContain('1/1 passed · 1 with no answer');
  expect(await json(cwd, ['crash.sh', '--cases', 't'])).toMatchObject({ verdict: 'RE', failure: { case: '0' } });
  expect(await json(cwd, ['a.sh', '--cases', 't', '--case', '0'])).toMatchObject({
    verdict: 'SKIP',
    score: 0,
    exitCode: 2,
  });
});

test('-v shows what passing cases printed, and marks a cut', async () => {
  const lines = Array.from({ length: 100 }, (_, n) => `${n + 1}\n`).join('');
  const cwd = folderWith({
    'a.sh': 'read n; seq $n; echo note >&2',
    't/1.in': '1',
    't/1.out': '1',
    't/2.in': '100',
    't/2.out': lines,
  });
  const { stdout } = await cli(cwd, ['a.sh', '--cases', 't', '-v']);
  expect(stdout).toContain('1 printed\n  1\nand on stderr\n  note\n2 printed (cut from 292 B)\n  1\n');
  expect(stdout).toContain('  8\n  …\n');
});

test('--ignore-case is named, and cures', async () => {
  const files = { 't/1.out': 'YES' };
  expect((await judgeSource('a.sh', 'echo Yes', [], files)).failure.message).toContain('--ignore-case');
  expect((await judgeSource('a.sh', 'echo Yes', ['--ignore-case', '--compare', 'lines'], files)).verdict).toBe('AC');
});

test('a non-breaking space in a failing input is named', async () => {
  const { warnings } = await judgeSource('a.sh', ADD, [], { 't/1.in': '1\u00a02' });
  expect(warnings).toEqual([expect.stringContaining('a non-breaking space, U+00A0, on line 1')]);
});

test.for([
  [1200, 1],
  [1500, 0],
  [3, 0],
])('a TLE after %i ms of 1 s names timeScale %i times', ([cpuMs, count]) => {
  const result = { failure: { verdict: 'TLE', input: { text: '' } }, cases: [{ cpuMs }], limits: { timeMs: 1000 } };
  expect(hintsOn(result as JudgeResult).filter((hint) => hint.includes('timeScale'))).toHaveLength(count);
});
