import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judge, UsageError } from '../../src/index.ts';
import { ADDITION, cli, folderWith, json, judgeSource, ROOT, writeFiles } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const bundled = (name: string) => readFileSync(join(ROOT, 'reference', name), 'utf8');
const numbered = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      [`t/${n + 1}.in`, `${n + 1}`],
      [`t/${n + 1}.out`, 'ok'],
    ]).flat(),
  );

describe('the problem is chosen', () => {
  test.for([
    ['백준/2206. 벽/풀이.cpp', '', '"2206" in the path'],
    ['16973/boj_2206.cpp', '', '"2206" in the path'],
    ['BreakTheWall.cpp', '', '"break-the-wall" in the path'],
    ['a.cpp', '// https://example.com/problem/2206\n', '"2206" in the header comment'],
    ['122061.cpp', '', 'the samples that it passes'],
  ] as const)('for %s %s', async ([name, header, chosenBy], context) => {
    needs(context, 'g++');
    const folder = folderWith({ [name]: header + bundled('break-the-wall/accepted.cpp') });
    expect(await json(folder, [name, '--case', 'sample-*'])).toMatchObject({
      verdict: 'AC',
      problem: 'break-the-wall',
      chosenBy,
    });
  });

  test.for(['rectangle-escape', 'range-sum-2d'])('by the samples of %s', async (problem, context) => {
    needs(context, 'g++');
    expect(
      await json(folderWith({ 'a.cpp': bundled(`${problem}/accepted.cpp`) }), ['a.cpp', '--case', 'sample-1']),
    ).toMatchObject({ problem });
  });

  test.for([
    ['2206-or-16973.sh', 'echo 1', /names several problems: pass -p rectangle-escape or -p break-the-wall/],
    ['a.sh', 'echo -1', /passes samples of several problems/],
    ['a.sh', 'echo nothing', /passes no problem's samples: pass -p rectangle-escape or/],
  ] as const)('or the choices are listed, for %s: %s', async ([name, source, message]) => {
    expect(await json(folderWith({ [name]: source }), [name])).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringMatching(message) },
    });
  });
});

describe('case files', () => {
  // The program shows whether it was given exactly the clean bytes.
  const echo = (files) => judgeSource('a.sh', 'cat', ['--compare', 'exact'], files);
  describe.for([
    ['small', '1 가\n2\n'],
    ['large', '1 가\n2\n'.repeat(70_000)],
  ] as const)('%s', ([, clean]) => {
    test.for([
      ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
      ['a BOM', (text) => `\uFEFF${text}`],
      ['UTF-16', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
      ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
      ['no final newline', (text) => text.trimEnd()],
    ] as const)('with %s', async ([, save]) => {
      const { cases } = await echo({
        't/1.in': save(clean),
        't/1.out': clean,
        't/2.in': clean,
        't/2.out': save(clean),
      });
      expect(cases.map(({ verdict }) => verdict)).toEqual(['AC', 'AC']);
    });
  });

  test.for([3, 100_000])(
    'of %i lines keep bytes of an unknown encoding, and lose doubled carriage returns',
    async (count) => {
      const files = {
        't/1.in': Buffer.from('caf\xe9\r\n'.repeat(count), 'latin1'),
        't/1.out': `${5 * count}`,
        't/2.in': 'a\r\r\n'.repeat(count),
        't/2.out': `${2 * count}`,
      };
      expect((await judgeSource('a.sh', 'wc -c', [], files)).cases).toMatchObject([
        { verdict: 'AC' },
        { verdict: 'AC' },
      ]);
    },
  );

  test('behind a link are not lost', async () => {
    const cwd = folderWith({ ...ADDITION, 'more/2.in': '2 2', 'more/2.out': '4', 'a.sh': 'echo 3' });
    symlinkSync('../more', join(cwd, 't/secret'));
    symlinkSync('../t', join(cwd, 'more/loop'));
    expect((await json(cwd, ['a.sh', '--cases', 't'])).cases).toMatchObject([{ name: '1' }, { name: 'secret/2' }]);
    symlinkSync('gone', join(cwd, 't/3.in'));
    expect((await json(cwd, ['a.sh', '--cases', 't'])).exitCode).toBe(2);
  });

  test.for([{}, { 'judge.config.json': '{"problems": {"break-the-wall": {"timeLimit": "3s"}}}' }])(
    "under a bundled problem's id add to its suite: %j",
    async (config) => {
      const saved = {
        'reference/break-the-wall/mine.py': 'pass',
        'cases/break-the-wall/mine.in': '1 9\n000000000\n',
        'cases/break-the-wall/mine.out': '9\n',
      };
      const cwd = folderWith({ ...config, ...saved, 'a.sh': 'echo 9' });
      expect(await json(cwd, ['a.sh', '-p', '2206', '--case', 'mine', '--case', 'worst-all-walls'])).toMatchObject({
        cases: [{ verdict: 'AC' }, { verdict: 'WA' }],
        limits: { timeMs: 'judge.config.json' in config ? 3000 : 2000, memoryMiB: 192 },
      });
    },
  );

  test('are paired whatever their case, in natural order', async () => {
    const { cases } = await echo({
      't/10.IN': 'a',
      't/10.ANS': 'a',
      't/2.in.txt': 'b',
      't/2.out.txt': 'b',
      't/sub/1.in': '',
      't/sub/1.ans': '',
    });
    expect(cases.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual(['1 WA', '2 AC', '10 AC', 'sub/1 AC']);
  });
});

describe.for(['1', '4'])('with --jobs %s', (jobs) => {
  const SOURCE = 'read n; case $n in 2) sleep 0.1; echo no;; 3) exit 1;; 5) sleep 9;; *) echo ok;; esac';
  test.for([
    [[], 'AC WA RE AC TLE SKIP SKIP'],
    [['--all'], 'AC WA RE AC TLE AC AC'],
    [['--fail-fast'], 'AC WA SKIP SKIP SKIP SKIP SKIP'],
  ] as const)('%j gives %s, and the first failure is the verdict', async ([flags, verdicts]) => {
    const result = await judgeSource('a.sh', SOURCE, ['--time-limit', '400ms', '--jobs', jobs, ...flags], numbered(7));
    expect(result.cases.map(({ verdict }) => verdict).join(' ')).toBe(verdicts);
    expect(result).toMatchObject({ schemaVersion: 1, verdict: 'WA', exitCode: 1, failure: { case: '2' } });
  });
});

test('many cases all run, and are one line in the report', async () => {
  const { stdout } = await cli(folderWith({ ...numbered(500), 'a.sh': 'echo ok' }), ['a.sh', '--cases', 't']);
  expect(stdout).toMatch(/\n {2}AC {2}500 cases .*\n\nAC Accepted {2}500\/500 passed/);
});

test("a failure's report shows the evidence, and its command reproduces it", async () => {
  const folder = folderWith({
    't/x y.in': '1\n',
    't/x y.out': '1\n2\n',
    ...ADDITION,
    'my sol.sh': 'read a b; test "$b" && echo 3 || printf "1\\n5\\n"',
  });
  const { stdout, exitCode } = await cli(folder, ['my sol.sh', '--cases', 't', '--time-limit', '1']);
  expect(exitCode).toBe(1);
  expect(stdout).toContain(`WA on x y: line 2, token 1: expected "2", found "5"
  input
    1
  expected
    1
  > 2
  actual
    1
  > 5
  reproduce  judge 'my sol.sh' --cases t --time-limit 1000ms --case 'x y'`);
  expect((await json(folder, ['my sol.sh', '--cases', 't', '--case', 'x y'])).cases).toMatchObject([{ verdict: 'WA' }]);
});

test('a crash is explained in the report, and under --json only when asked', async (context) => {
  needs(context, 'python3');
  const folder = folderWith({ ...ADDITION, 'a.py': 'a = []\nprint(a[0])' });
  expect((await cli(folder, ['a.py', '--cases', 't'])).stdout).toMatch(/a\.py:2: .*\n +2 \| print\(a\[0\]\)/);
  expect((await json(folder, ['a.py', '--cases', 't'])).diagnosis).toBeUndefined();
  expect((await json(folder, ['a.py', '--cases', 't', '--explain'])).diagnosis.line).toBe(2);
});

test('an overflow that makes a program loop is explained', async (context) => {
  needs(context, 'gcc');
  const source = 'int main() {\n  for (volatile int i = 1; i != -7;)\n    i *= 2;\n}';
  const result = await judgeSource('a.c', source, ['--time-limit', '200ms', '--explain']);
  expect(result).toMatchObject({ verdict: 'TLE', diagnosis: { line: 3, cause: expect.stringContaining('overflow') } });
});

test('a mistyped input gets no answer from the reference, and a failure on one a warning', async () => {
  const folder = folderWith({ 'a.sh': 'echo 0', 't/1.in': '1 3\n0 1 0\n' });
  const run = () => json(folder, ['a.sh', '-p', '2206', '--cases', 't']);
  expect(await run()).toMatchObject({ exitCode: 2, error: { message: expect.stringContaining('t/1.in line 2: ') } });
  writeFiles(folder, { 't/1.out': '3' });
  expect((await run()).warnings.join()).toContain('the failing input is itself invalid: t/1.in line 2: ');
});

test('a TLE report suggests judge growth', async () => {
  const { stdout } = await cli(folderWith({ '2206.sh': 'sleep 9' }), ['2206.sh', '--time-limit', '200ms']);
  expect(stdout).toContain('judge growth 2206.sh -p break-the-wall');
});

test('--watch judges each save, the last failure first, and each new case', async () => {
  const folder = folderWith({ ...numbered(3), 'a.sh': 'read n; test $n = 2 || echo ok' });
  const watcher = cli(folder, ['a.sh', '--cases', 't', '--watch']);
  let seen = '';
  watcher.stdout?.on('data', (chunk) => {
    seen += chunk;
  });
  const reported = (summary: string) => expect.poll(() => seen, { timeout: 30_000 }).toContain(summary);
  await reported('2/3 passed');
  writeFiles(folder, { 'a.sh': 'echo no' });
  await reported('0/1 passed');
  writeFiles(folder, { 'a.sh': 'echo ok' });
  await reported('3/3 passed');
  writeFiles(folder, { 't/new/4.out': 'ok', 't/new/4.in': '4' });
  await reported('4/4 passed');
  watcher.kill('SIGINT');
  expect((await watcher).exitCode).toBe(130);
});

test('the library returns results, reports progress and throws typed errors', async () => {
  const folder = folderWith({ ...ADDITION, 'a.sh': 'echo 3' });
  const stages = new Set();
  const result = await judge({
    file: join(folder, 'a.sh'),
    cases: join(folder, 't'),
    onProgress: ({ stage }) => stages.add(stage),
  });
  expect(result.verdict).toBe('AC');
  expect(stages).toContain('judging');
  await expect(judge({ file: join(folder, 'none') })).rejects.toBeInstanceOf(UsageError);
});

test.for([{}, { file: 'a.sh', cases: 't', protocol: 'other' }])(
  'the library refuses %j as a wrong call',
  async (options) => {
    const cwd = folderWith({ ...ADDITION, 'a.sh': 'echo 3' });
    const paths = 'file' in options && { file: join(cwd, 'a.sh'), cases: join(cwd, 't') };
    await expect(judge({ ...options, ...paths })).rejects.toThrow(UsageError);
  },
);
