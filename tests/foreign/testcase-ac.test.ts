import { describe, expect, test } from 'vitest';
import { judgeScript, sh, wrongOn } from '../refereeing/programs.ts';
import { folderWith } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { read, readPath } from './packages.ts';

const FILES = {
  'metadata.yaml': 'title: 2048\ntimeLimitMs: 500\nmemoryLimitMb: 128\n',
  'correct_cat.sh': sh('cat'),
  'correct_other.adb': 'procedure A',
  'rejected_silent.sh': sh('true'),
  'generator_seed.sh': sh('echo $1'),
  'singlegen_big.sh': sh('echo 99'),
  'sample_1.in': '50\n',
  'sample_1.out': '50\n',
  'testcase_1.txt': '51\n',
};

describe.concurrent('a testcase-ac folder', () => {
  test('gives its limits and solutions', async () => {
    expect(await read(FILES)).toMatchObject({
      title: '2048',
      limits: { timeMs: 500, memoryMiB: 128 },
      solutions: [{ verdicts: ['AC'] }, { verdicts: expect.arrayContaining(['WA', 'TLE']) }],
      verifyWarnings: [expect.stringContaining('correct_other.adb')],
    });
  });

  test('is judged on its fixed and generated cases', async () => {
    const { cases } = await judgeScript(folderWith(FILES), '.', wrongOn(3, 51, 99));
    const failed = cases.flatMap(({ name, verdict }) => (verdict === 'WA' ? [name] : []));
    expect(failed).toEqual(['testcase_1.txt', 'singlegen_big.sh', 'generator_seed-sh-03']);
  });

  test.for([
    ['testcase/boj/1', true],
    ['testcase/koi/2024/1', false],
  ] as const)('has language allowances only on boj: %s', async ([folder, allowances]) => {
    const checkout = folderWith({ [`${folder}/metadata.yaml`]: 'externalLink: https://www.acmicpc.net/problem/1' });
    expect((await readPath(`${checkout}/${folder}`)).allowances).toBe(allowances);
  });

  test('minds the spaces before a line, in stored and in generated cases', async () => {
    const { cases } = await judgeScript(folderWith(FILES), '.', 'read n; echo " $n"');
    expect(new Set(cases.map(({ verdict }) => verdict))).toEqual(new Set(['WA']));
  });

  test('trims an output before its checker sees it', async (context) => {
    needs(context, 'g++');
    const cwd = folderWith({
      'metadata.yaml': 'outputOnly: true',
      'correct.sh': sh('echo a'),
      'checker.cpp':
        '#include <stdio.h>\nint main(int, char **v) { char b[9]; return fread(b, 1, 9, fopen(v[2], "r")) != 3; }',
    });
    expect((await judgeScript(cwd, '.', 'echo "a  "; echo "b "; echo')).verdict).toBe('AC');
  });

  test('may have no input', async () => {
    const cwd = folderWith({ 'metadata.yaml': 'outputOnly: true', 'correct.sh': sh('echo hi') });
    expect((await judgeScript(cwd, '.', 'echo hi')).cases).toMatchObject([{ verdict: 'AC' }]);
  });

  test('says that its checker is missing', async () => {
    expect((await read({ ...FILES, 'metadata.yaml': 'isSpecialJudge: true' })).warnings.join()).toContain('--checker');
  });

  test.for(['checker.py', 'interactor.cpp'])('says that %s is not used', async (name) => {
    expect((await read({ ...FILES, [name]: 'x' })).warnings.join()).toContain(`${name}: not used`);
  });

  test('is not just any folder with a correct.cpp', async () => {
    expect(await read({ 'correct.cpp': 'int main() {}', '1.in': '', '1.ans': '' })).toBeUndefined();
  });
});
