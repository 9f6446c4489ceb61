import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, json, writeFiles } from '../support/cli.ts';
import { receive } from './companion.ts';

const ADD = 'read a b; echo $((a + b))';

/** A home folder with a library in testcase-ac's layout, which the user's own config names. */
function home(files = {}, config = {}) {
  const problem = (path: string, title: string) => ({
    [`shelf/testcase/${path}/metadata.yaml`]: `title: "${title}"\ntimeLimitMs: 1000\n`,
    [`shelf/testcase/${path}/correct_1.sh`]: ADD,
    [`shelf/testcase/${path}/testcase_1.in`]: '1 2\n',
  });
  const cwd = folderWith({
    ...problem('boj/4321', '두 수의 합'),
    ...problem('boj/2024', 'A Year'),
    ...problem('koi/2020/mid/1', 'Sum again'),
    ...problem('koi/2021/mid/1', 'Other'),
    'config/local-judge/judge.config.json': JSON.stringify({ libraries: ['~/shelf'], ...config }),
    'Library/Preferences/local-judge/judge.config.json': JSON.stringify({ libraries: ['~/shelf'], ...config }),
    ...files,
  });
  const env = { HOME: cwd, XDG_CONFIG_HOME: join(cwd, 'config') };
  return { cwd, judge: (...args: string[]) => json(cwd, args, { env }) };
}

test.for([
  ['4321.sh', '', '4321'],
  ['BOJ_4321_sum.sh', '', '4321'],
  ['4321. 두 수의 합/main.sh', '', '4321'],
  ['sol.sh', '# https://www.acmicpc.net/problem/4321\n', '4321'],
  ['4321A.sh', '', undefined],
  ['4321/a.sh', '', undefined],
  ['2024/sol.sh', '', undefined],
] as const)('%s with the header %j is for the problem %s', async ([file, header, problem]) => {
  const result = await home({ [file]: header + ADD }).judge(file);
  expect(result).toMatchObject(problem ? { problem, verdict: 'AC' } : { error: { code: 'ambiguous-problem' } });
});

test('-p takes any tail of a path in a library', async () => {
  const { judge } = home({ 'a.sh': ADD });
  expect(await judge('a.sh', '-p', '2020/mid/1')).toMatchObject({ verdict: 'AC' });
  expect((await judge('a.sh', '-p', 'mid/1')).error.message).toContain('-p koi/2020/mid/1 or -p koi/2021/mid/1');
});

test('list counts a library, and searches it', async () => {
  const { judge } = home();
  expect((await judge('list')).libraries).toMatchObject([{ problems: 4 }]);
  expect((await judge('list', '합', '수의')).problems).toMatchObject([{ id: 'boj/4321', timeLimitMs: 1000 }]);
});

test("a kept case and received samples join the library's suite", async () => {
  const { cwd, judge } = home({ '4321.sh': ADD, 'judge.config.json': '{"version": 1}', x: '5 6' });
  const names = async () => (await judge('4321.sh')).cases.map(({ name }) => name);
  await judge('run', '4321.sh', 'x', '--save');
  expect(await names()).toEqual(['testcase_1', 'own-1']);
  await receive(cwd, [
    { name: 'Sum', url: 'https://www.acmicpc.net/problem/4321', tests: [{ input: '2 2', output: '4' }] },
  ]);
  expect(await names()).toEqual(['sample-1', 'testcase_1', 'own-1']);
});

test("a workspace's config lies over the user's own", async () => {
  const user = { timeScale: 2, ignoreCase: true, limits: { timeLimit: '300ms', memoryLimit: 64 } };
  const { cwd, judge } = home({ 'a.sh': 'echo Yes', 'test/1.in': '', 'test/1.out': 'YES' }, user);
  writeFiles(cwd, { 'judge.config.json': '{"limits": {"timeLimit": "400ms"}}' });
  expect(await judge('a.sh')).toMatchObject({ verdict: 'AC', limits: { timeMs: 800, memoryMiB: 64 } });
  expect((await judge('a.sh', '--time-limit', '1s')).limits.timeMs).toBe(1000);
});
