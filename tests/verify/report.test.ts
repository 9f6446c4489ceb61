import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { icpc } from '../foreign/packages.ts';
import { sh, wrongOn } from '../refereeing/programs.ts';
import { cli, folderWith, json } from '../support/cli.ts';

const SOLUTIONS = { 'submissions/accepted/a.sh': sh('cat'), 'submissions/wrong_answer/w.sh': sh(wrongOn(2)) };

describe.concurrent('the report of verify', () => {
  test('has a matrix of solutions by cases, in the terminal and on a page', async () => {
    const cwd = folderWith(icpc({ ...SOLUTIONS, 'submissions/wrong_answer/w.sh': sh('sed "s/2/<b>/"') }));
    const { stdout } = await cli(cwd, ['verify', '.', '--html', 'page.html']);
    const matrix = ['accepted/a.sh', '│   wrong_answer/w.sh', 'AC  AC  sample/1', 'AC  WA  secret/1'];
    expect(stdout).toContain(matrix.map((line) => `  ${line}`).join('\n'));
    const page = readFileSync(join(cwd, 'page.html'), 'utf8');
    expect([...page.matchAll(/<td class="([A-Z]+)"/g)].map(([, verdict]) => verdict)).toEqual(['AC', 'AC', 'AC', 'WA']);
    expect(page).toContain('&#60;b&#62;');
  });

  test('gives the alike cases of a long suite one line', async () => {
    const numbers = Object.fromEntries(Array.from({ length: 31 }, (_, n) => [`secret/${n + 10}`, n]));
    const { stdout } = await cli(folderWith(icpc(SOLUTIONS, numbers)), ['verify', '.']);
    expect(stdout).toContain('  AC  AC  secret/10 +29\n  AC  WA  secret/12\n');
  });

  test('shows fractional scores whole', async () => {
    const files = {
      'problem.yaml': 'type: scoring\nlimits: {time_limit: 1}',
      'data/secret/a/testdata.yaml': 'accept_score: 20.5',
      'data/secret/b/testdata.yaml': 'accept_score: 10',
      'submissions/accepted/a.sh': sh('cat'),
    };
    const { stdout } = await cli(folderWith(icpc(files, { 'secret/a/1': 1, 'secret/b/1': 2 })), ['verify', '.']);
    expect(stdout).toMatch(/^ {2}20\.5 of 20\.5 in .*\n {2}10 {3}of 10 in .*\n {2}30\.5 in all$/m);
  });

  test('names a rule for no submission, and a submission in no folder', async () => {
    const rules =
      'accepted/typo.sh: {permitted: [WA]}\naccepted/*.sh: {permitted: [AC]}\nbrute_force: {permitted: [AC]}';
    const files = { ...SOLUTIONS, 'submissions/submissions.yaml': rules, 'submissions/loose.sh': sh('cat') };
    expect(
      (await json(folderWith(icpc(files)), ['verify', '.'])).problems[0].warnings.filter((each: string) =>
        each.includes('submissions/'),
      ),
    ).toEqual([
      expect.stringMatching(/loose\.sh: left out/),
      expect.stringMatching(/not checked for accepted\/typo\.sh/),
    ]);
  });

  test('takes a time limit only from solutions that are declared accepted', async () => {
    const files = { 'submissions/wrong_answer/w.sh': sh('cat') };
    const [{ solutions, quality }] = (await json(folderWith(icpc(files)), ['verify', '.'])).problems;
    expect(solutions).toMatchObject([{ verdict: 'AC' }]);
    expect(quality.timeLimit).toBeUndefined();
  });

  test('comes as it goes, and survives an interruption', async () => {
    const yaml = 'problem_format_version: 2025-09\nlimits: {time_limit: 600}';
    const cwd = folderWith(
      icpc({ ...SOLUTIONS, 'problem.yaml': yaml, 'submissions/wrong_answer/w.sh': sh('sleep 600') }),
    );
    const running = cli(cwd, ['verify', '.', '--jobs', '1', '--html', 'page.html']);
    running.stdout?.on('data', (text) => /ok +accepted\/a.sh/.test(String(text)) && running.kill('SIGINT'));
    const { stdout, exitCode } = await running;
    expect(exitCode).toBe(130);
    expect(stdout).toMatch(/AC +secret\/1\n.*not run: wrong_answer\/w.sh\n.*Interrupted after/s);
    expect(readFileSync(join(cwd, 'page.html'), 'utf8')).toContain('<th scope="row">accepted/a.sh</th><td class="AC"');
  });
});
