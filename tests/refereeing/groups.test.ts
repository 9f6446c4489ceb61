import { describe, expect, test } from 'vitest';
import { cli, json } from '../support/cli.ts';
import { echoCases, type Files, judgeScript, sh, verdictsOf, workspace, wrongOn } from './programs.ts';

const CASES = echoCases('cases/p', { a1: 1, a2: 2, b1: 3, b2: 4, b3: 5, c1: 6, c2: 7 });
const GROUPS = [
  { name: 'small', points: 20, cases: ['a*'] },
  { name: 'medium', points: 30, cases: ['b*'], scoring: 'sum' },
  { name: 'large', points: 50, cases: ['c*'], scoring: 'min', requires: ['small'] },
];

const problem = (files: Files = {}, groups: object[] = GROUPS) => workspace({ ...CASES, ...files }, { groups });
const scoresOf = ({ groups }: { groups: { score: number }[] }) => groups.map(({ score }) => score);

describe.concurrent('groups', () => {
  test.for([
    [0, [20, 30, 50], 100],
    [4, [20, 20, 50], 90],
    [7, [20, 30, 0], 50],
    [2, [0, 30, 0], 30],
  ] as const)('a program that is wrong on %i', async ([wrong, scores, score]) => {
    const result = await judgeScript(problem(), 'p', wrongOn(wrong));
    expect([scoresOf(result), result.score, result.maxScore]).toEqual([scores, score, 100]);
  });

  test('partial scores are summed, or the least is taken, or they count for nothing', async () => {
    const checker = sh('read n < "$1"; [ $((n % 2)) = 0 ] || { echo "points 0.5" >&2; exit 7; }');
    const groups = GROUPS.map((group) => ({ ...group, requires: [] }));
    expect(scoresOf(await judgeScript(problem({ 'reference/p/checker.sh': checker }, groups), 'p', 'cat'))).toEqual([
      0, 20, 25,
    ]);
  });

  test('a TLE skips only the cases that can earn nothing', async () => {
    const slow = 'read n; case $n in 3|6) while :; do :; done;; esac; echo $n';
    const result = await judgeScript(problem(), 'p', slow, { timeLimitMs: 100 });
    expect([verdictsOf(result), result.score]).toEqual([['AC', 'AC', 'TLE', 'AC', 'AC', 'TLE', 'SKIP'], 40]);
  });

  test('a TLE also skips the groups that require its own', async () => {
    const groups = GROUPS.map((group, index) => ({ ...group, requires: index > 0 ? [GROUPS[index - 1].name] : [] }));
    const result = await judgeScript(problem({}, groups), 'p', 'while :; do :; done', { timeLimitMs: 100 });
    expect(verdictsOf(result)).toEqual(['TLE', ...Array(6).fill('SKIP')]);
  });

  test('the report and the JSON show the score, and the group that blocked another', async () => {
    const cwd = problem({ 'a.sh': sh(wrongOn(2)) });
    const result = await json(cwd, ['a.sh', '-p', 'p']);
    expect(result).toMatchObject({ score: 30, groups: [{}, {}, { name: 'large', blockedBy: 'small' }] });
    const { stdout } = await cli(cwd, ['a.sh', '-p', 'p']);
    expect(stdout).toMatch(/large.*small/);
    expect(stdout).toMatch(/30 ?(\/|of) ?100/);
  });

  test('verify names a pattern that matches no case', async () => {
    const { problems } = await json(problem({}, [{ name: 'g', points: 1, cases: ['a*', 'z*'] }]), ['verify']);
    expect(problems[0].warnings).toContain('group "g": no case is named like z*');
  });

  test.for([
    [{ name: 'g', points: 1, cases: ['z*'] }, 'has no cases'],
    [{ name: 'g', points: 1, cases: ['*'], requires: ['h'] }, '"h"'],
  ] as const)('a group that names what is not there is an error', async ([group, message]) => {
    await expect(judgeScript(problem({}, [group]), 'p', 'cat')).rejects.toMatchObject({
      exitStatus: 2,
      message: expect.stringContaining(message),
    });
  });
});
