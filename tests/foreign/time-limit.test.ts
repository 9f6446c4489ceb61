import { describe, expect, test } from 'vitest';
import { type Files, judgeScript, sh } from '../refereeing/programs.ts';
import { folderWith } from '../support/cli.ts';
import { icpc, read } from './packages.ts';

/** Steps of a minute leave no doubt about the limit, however slow the machine. */
const untimed = (files: Files, yaml = 'problem_format_version: 2025-09\nlimits: {time_resolution: 60}') =>
  icpc({ 'problem.yaml': yaml, ...files });
const ACCEPTED = { 'submissions/accepted/a.sh': sh('cat') };

describe.concurrent('a package with no time limit', () => {
  test('gets one from its solutions, and the same one again', async () => {
    const cwd = folderWith(untimed(ACCEPTED));
    const first = await judgeScript(cwd, '.', 'cat');
    expect(first).toMatchObject({ limits: { timeMs: 60_000 }, warnings: [] });
    expect(first.timeLimitBasis).toMatch(/^derived from accepted\/a.sh: .* × 2, rounded up$/);
    const stages: string[] = [];
    const second = await judgeScript(cwd, '.', 'cat', { onProgress: ({ stage }) => stages.push(stage) });
    expect(second.timeLimitBasis).toBe(first.timeLimitBasis);
    expect(stages).not.toContain('deriving the time limit');
  });

  test('leaves the last word to --time-limit', async () => {
    const result = await judgeScript(folderWith(untimed(ACCEPTED)), '.', 'cat', { timeLimitMs: 3000 });
    expect([result.limits?.timeMs, result.timeLimitBasis]).toEqual([3000, undefined]);
  });

  test('says so if it has no solution either', async () => {
    const { limits, warnings } = await judgeScript(folderWith(untimed({})), '.', 'cat');
    expect([limits?.timeMs, warnings]).toEqual([2000, [expect.stringContaining('pass --time-limit')]]);
  });

  const SOLUTIONS = {
    ...ACCEPTED,
    'submissions/wrong_answer/w.sh': sh('true'),
    'submissions/time_limit_exceeded/t.sh': sh('true'),
    'submissions/brute_force/b.sh': sh('true'),
  };
  test.for([
    ['limits: {time_multiplier: 3}', '', 3, ['accepted/a.sh 2']],
    ['', '', 5, ['accepted/a.sh 2']],
    ['problem_format_version: 2025-09', '', 2, ['accepted/a.sh 2', 'wrong_answer/w.sh 2']],
    [
      'problem_format_version: 2025-09\nlimits: {time_multipliers: {ac_to_time_limit: 4}}',
      'wrong_answer: {use_for_time_limit: false}\nbrute_force: {sample: {permitted: [AC]}}',
      4,
      ['accepted/a.sh 2', 'brute_force/b.sh 1'],
    ],
  ] as const)('times the solutions that its version says: %j', async ([yaml, rules, factor, timed]) => {
    const { timeRule } = await read(untimed({ ...SOLUTIONS, 'submissions/submissions.yaml': rules }, yaml));
    expect(timeRule?.aboveAccepted).toBe(factor);
    expect(timeRule?.timed.map(({ solution, cases }) => `${solution} ${cases.length}`)).toEqual(timed);
  });
});
