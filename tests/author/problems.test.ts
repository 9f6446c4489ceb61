import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { BIN, cli, folderWith, json, ROOT, writeFiles } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

async function demoWith(files: Record<string, string> = {}) {
  const folder = folderWith();
  await cli(folder, ['new', 'demo']);
  writeFiles(folder, files);
  return folder;
}

const generatorOf = (body: string) =>
  `import { generator } from 'local-judge/format';\nimport format from './format.ts';\nexport const mine = generator(format, { make: ${body} });`;

test('new keeps what the user has, comments too', async () => {
  const folder = folderWith({
    'judge.config.json': '{\r\n  // mine\r\n  "version": 1\r\n}\r\n',
    'tsconfig.json': '{}',
    'deep/.keep': '',
  });
  chmodSync(join(folder, 'judge.config.json'), 0o600);
  expect((await cli(join(folder, 'deep'), ['new', '합-구하기'])).exitCode).toBe(0);
  expect(readFileSync(join(folder, 'judge.config.json'), 'utf8')).toMatch(/\/\/ mine\r\n[\s\S]*"합-구하기"/);
  expect(statSync(join(folder, 'judge.config.json')).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(folder, 'tsconfig.json'), 'utf8')).toBe('{}');
  expect(await json(folder, ['new', '합-구하기'])).toMatchObject({ exitCode: 2, error: { code: 'exists' } });
  expect((await json(folder, ['list'])).problems.map(({ id }) => id)).toEqual([
    '합-구하기',
    'rectangle-escape',
    'break-the-wall',
    'range-sum-2d',
  ]);
});

test('new refuses a name that differs from another in case alone', async () => {
  expect(await json(await demoWith(), ['new', 'Demo'])).toMatchObject({ exitCode: 2, error: { code: 'exists' } });
});

test("the guide's code and commands do what it says", async (context) => {
  needs(context, 'python3');
  const guide = readFileSync(join(ROOT, 'docs/own-problem.md'), 'utf8');
  const folder = folderWith();
  let output = '';
  for (const [, file, kind, body] of guide.matchAll(/(?:`([^`\n]+)`:\n\n)?```(\w+)\n([\s\S]*?)```/g)) {
    if (kind === 'sh') output = (await runLines(folder, body)).stdout;
    else if (kind === 'text') expect(output).toContain(body.trimEnd());
    else writeFiles(folder, { [file]: body });
  }
  expect(output).toContain('WA on a minimal input');
});

function runLines(folder: string, lines: string) {
  return execa('bash', ['-ec', `judge() { "$0" "${BIN}" "$@"; }\n${lines}`, process.execPath], {
    cwd: folder,
    reject: false,
  });
}

describe('verify', () => {
  test.for([
    [
      'inputs',
      { 'cases/demo/a.in': '2\n1\n', 'cases/demo/a.out': '1' },
      'cases/demo/a.in line 2: expected 2 values, found 1',
    ],
    ['answers', { 'cases/demo/a.in': '1\n1\n', 'cases/demo/a.out': '2' }, 'the reference fails a'],
    [
      'determinism',
      { 'generators/demo/random.ts': generatorOf('() => ({ n: 1, a: [Math.floor(Math.random() * 1e6)] })') },
      'came out differently',
    ],
    ['brute force', { 'reference/demo/brute.ts': "export const solve = () => '7';" }, 'the reference differs from it'],
    ['lucky.sh', { 'reference/demo/lucky.sh': '# verdict: TLE or RE\necho 5' }, 'declares TLE or RE, but got WA'],
  ] as const)('fails on %s', async ([name, files, message]) => {
    const { exitCode, problems } = await json(await demoWith(files), ['verify', 'demo']);
    expect(exitCode).toBe(1);
    expect(problems[0].checks).toContainEqual({ name, status: 'failed', message: expect.stringContaining(message) });
  });

  test('records hashes, and notices a changed generator or reference', async () => {
    const folder = await demoWith({ 'a.sh': 'echo 5' });
    expect((await cli(folder, ['verify', '--update'])).exitCode).toBe(0);
    writeFiles(folder, { 'generators/demo/random.ts': generatorOf('() => ({ n: 1, a: [1] })') });
    expect((await cli(folder, ['verify'])).stdout).toMatch(/FAIL +hashes/);
    expect((await json(folder, ['a.sh', '-p', 'demo', '--fail-fast'])).warnings.join()).toContain('no longer match');
    writeFiles(folder, { 'reference/demo/solution.ts': "export const solve = () => '5';" });
    expect(await json(folder, ['a.sh', '-p', 'demo'])).toMatchObject({
      exitCode: 3,
      error: { code: 'reference-changed' },
    });
  });

  test('says how good the suite is, for a problem in other languages', async (context) => {
    needs(context, 'python3');
    const folder = folderWith({
      'judge.config.json': '{"problems": {"twice": {"timeLimit": "300ms"}}}',
      'generators/twice/gen.py': 'import sys\nprint(sys.argv[1])',
      'reference/twice/solution.sh': 'read n; echo $((2 * n))',
      'reference/twice/seven.sh': '# verdict: WA\nread n; echo $((n == 7 ? 0 : 2 * n))',
      'reference/twice/asleep.sh': '# verdict: TLE\nsleep 9',
      'reference/twice/slow.sh': '# verdict: TLE\nwhile :; do :; done',
    });
    const { exitCode, problems } = await json(folder, ['verify']);
    expect(exitCode).toBe(0);
    expect(problems[0].quality).toMatchObject({
      caughtByOneCase: [{ solution: 'seven.sh', case: 'gen-py-07' }],
      timeLimit: {
        suggestedMs: 500,
        slowestAccepted: { solution: 'solution.sh' },
        fastestTooSlow: { solution: 'slow.sh', wasStopped: true },
      },
    });
  });

  test('names the bounds that no case reaches', async () => {
    const tiny = generatorOf('() => ({ n: 1, a: [0] })');
    const folder = await demoWith({
      'generators/demo/random.ts': tiny,
      'generators/demo/worst.ts': `${tiny.replace('mine', 'other')}\nexport const killers = false;`,
    });
    expect((await json(folder, ['verify'])).problems[0].quality.unreachedBounds).toContain('n = 100000 (max)');
  });
});

test('gen gives the same bytes for a seed, within --max-size, and replaces no file', async () => {
  const folder = folderWith();
  const gen = (seed: string, ...flags: string[]) =>
    cli(folder, ['gen', '-p', '16973', '--max-size', '4', '--seed', seed, ...flags]);
  const [first, again, other] = (await Promise.all([gen('1'), gen('1'), gen('2')])).map(({ stdout }) => stdout);
  expect(first).toMatch(/^[2-4] [2-4]\n/);
  expect([again === first, other === first]).toEqual([true, false]);

  await gen('1', '--count', '12', '--out', 't');
  const files = readdirSync(join(folder, 't'));
  expect(files).toHaveLength(24);
  expect((await json(folder, ['validate', 't', '-p', '16973'])).valid).toBe(true);
  writeFiles(folder, { [`t/${files[0]}`]: 'mine' });
  expect((await gen('1', '--count', '12', '--out', 't')).exitCode).toBe(2);
  expect(readFileSync(join(folder, 't', files[0]), 'utf8')).toBe('mine');
});

test.for([
  ['validator.py', 'assert int(input()) > 5', 1],
  ['validator.py', 'float.fromhex("no")', 1],
  ['validator.py', 'misspelt()', 3],
  ['validator.py', 'import missing', 3],
  ['validator.js', 'misspelt();', 3],
  ['validator.sh', 'misspelt', 3],
  ['validator.sh', 'exit 42', 3],
] as const)(
  "a validator's own mistake is JE, and not the input's: %s %j",
  async ([name, source, exitCode], context) => {
    needs(context, 'python3');
    const folder = folderWith({ 'judge.config.json': '{}', [`generators/p/${name}`]: source, 'a.in': '1\n' });
    expect((await json(folder, ['validate', 'a.in', '-p', 'p'])).exitCode).toBe(exitCode);
  },
);

test('validate names the file, the line and the cause', async () => {
  const folder = folderWith({ '2206/good.in': '1 2\r\n00', '2206/bad.in': '2 2\n00\n0\n' });
  const { stdout, exitCode } = await cli(folder, ['validate', '2206']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^invalid +2206\/bad.in line 3: expected 2 .*found 1\nvalid +2206\/good.in/);
});

test('gen makes one killer by its own name, with no problem', async () => {
  const args = ['gen', '--input', 'n q; tree(n); q * (a b); 1 <= n, q <= 99; 1 <= a, b <= n', '--max-size', '4'];
  expect((await cli(folderWith(), [...args, '--generator', 'star'])).stdout).toMatch(/^4 4\n1 2\n1 3\n1 4\n/);
});
