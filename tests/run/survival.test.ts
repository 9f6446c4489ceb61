import { closeSync, mkdirSync, openSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { ADDITION, BIN, cli, folderWith, json } from '../support/cli.ts';
import { parentOf, processesMarked, uniqueSleep } from '../support/processes.ts';
import { needs, needsThat } from '../support/tools.ts';

const PATIENCE = { timeout: 30_000 };
const SUM = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }';

describe.for([
  ['confined', []],
  ['unconfined', ['--no-sandbox']],
] as const)('%s', ([, flags]) => {
  test.for(['SIGINT', 'SIGTERM', 'SIGKILL'] as const)(
    '%s leaves no process, and the next judge clears what is left',
    async (signal, context) => {
      needs(context, 'cc');
      const mark = uniqueSleep();
      const folder = folderWith({
        ...ADDITION,
        'a.sh': `setsid sleep ${mark} & sleep ${mark}`,
        'b.sh': 'echo 3',
        'tmp/.keep': '',
      });
      const env = { TMPDIR: join(folder, 'tmp') };
      const judge = cli(folder, ['a.sh', '--cases', 't', '--time-limit', '60', ...flags], { env });
      await expect.poll(() => processesMarked(mark).length, PATIENCE).toBe(2);
      judge.kill(signal);
      expect((await judge).exitCode).toBe(signal === 'SIGKILL' ? undefined : 130);
      await expect.poll(() => [...processesMarked(mark), ...processesMarked(env.TMPDIR)], PATIENCE).toEqual([]);
      await cli(folder, ['b.sh', '--cases', 't'], { env });
      expect(readdirSync(env.TMPDIR)).toEqual(['.keep']);
    },
  );

  test.for(['server', 'keeper'])(
    'a killed supervisor (its %s) is replaced, and the case run again',
    async (part, context) => {
      needs(context, 'cc');
      const mark = `1.${String(Math.random()).slice(2, 14)}`;
      const folder = folderWith({ ...ADDITION, 'a.sh': `sleep ${mark}; echo 3` });
      const judged = json(folder, ['a.sh', '--cases', 't', '--time-limit', '10', ...flags]);
      await expect.poll(() => processesMarked(mark).length, { ...PATIENCE, interval: 10 }).toBe(1);
      const [first] = processesMarked(mark);
      const server = parentOf(parentOf(first));
      process.kill(part === 'server' ? server : parentOf(server), 'SIGKILL');
      await expect
        .poll(() => processesMarked(mark).some((pid) => pid !== first), { ...PATIENCE, interval: 10 })
        .toBe(true);
      expect((await judged).verdict).toBe('AC');
    },
  );
});

test('judges that share a new cache, and then a damaged one, all give the right verdict', async (context) => {
  needs(context, 'cc');
  const folder = folderWith({ 'a.c': '#include <stdio.h>\nint main() { puts("5"); }' });
  const env = { JUDGE_CACHE_DIR: join(folder, 'cache') };
  await cli(folder, ['new', 'demo']);
  const verdicts = async () =>
    (await json(folder, ['a.c', '-p', 'demo'], { env })).cases?.map(({ verdict }) => verdict).join();
  const [expected, ...others] = await Promise.all([verdicts(), verdicts(), verdicts()]);
  expect(expected).toMatch(/^AC,.*WA/);
  expect(others).toEqual([expected, expected]);

  const files = () =>
    readdirSync(env.JUDGE_CACHE_DIR, { recursive: true })
      .map((name) => join(env.JUDGE_CACHE_DIR, String(name)))
      .filter((path) => statSync(path).isFile());
  for (const path of files().filter((file) => !file.endsWith('.json'))) writeFileSync(path, '5\n', { flag: 'r+' });
  expect(await verdicts()).toBe(expected);
  for (const path of files()) truncateSync(path, 10);
  expect(await verdicts()).toBe(expected);
});

test('a cache that cannot be written is done without', async (context) => {
  needs(context, 'cc');
  const folder = folderWith({ ...ADDITION, 'a.c': SUM, file: '' });
  expect(
    (await json(folder, ['a.c', '--cases', 't'], { env: { JUDGE_CACHE_DIR: join(folder, 'file/cache') } })).verdict,
  ).toBe('AC');
});

test('a full disk is JE, not a verdict', async (context) => {
  needs(context, 'cc', 'unshare');
  const folder = folderWith({
    't/1.in': '',
    't/1.out': 'x\n'.repeat(1 << 20),
    'a.sh': 'yes x | head -n 1048576',
    'a.c': SUM,
  });
  mkdirSync(join(folder, 'small'));
  expect((await json(folder, ['a.sh', '--cases', 't'])).verdict).toBe('AC');
  // A tiny disk of the test's own, in a mount namespace that ends with the command.
  const onSmallDisk = (args: string[], env: object) =>
    execa('unshare', ['-rm', 'sh', '-c', 'mount -t tmpfs -o size=256k none small && exec "$@"', 'sh', ...args], {
      cwd: folder,
      env,
      reject: false,
    });
  needsThat(context, !(await onSmallDisk(['true'], {})).failed, 'user namespaces are not allowed');
  for (const [file, variable] of [
    ['a.sh', 'TMPDIR'],
    ['a.c', 'JUDGE_CACHE_DIR'],
  ]) {
    const { exitCode, stderr } = await onSmallDisk([process.execPath, BIN, file, '--cases', 't'], {
      [variable]: join(folder, 'small'),
    });
    expect({ exitCode, stderr }).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/^JE.*(disk is full|No space left)/),
    });
  }
});

test('a closed stdout keeps the exit status, and a full one is JE', async () => {
  const folder = folderWith({ ...ADDITION, 'a.sh': 'echo 4' });
  const closed = await execa(
    'bash',
    ['-c', 'set -o pipefail; "$@" | true', 'sh', process.execPath, BIN, 'a.sh', '--cases', 't'],
    { cwd: folder, reject: false },
  );
  expect(closed).toMatchObject({ exitCode: 1, stderr: '' });
  const full = openSync('/dev/full', 'w');
  const { exitCode } = await cli(folder, ['a.sh', '--cases', 't'], { stdout: full });
  closeSync(full);
  expect(exitCode).toBe(3);
});

test('load does not become a verdict', async (context) => {
  needs(context, 'cc', 'taskset');
  const cases = Object.fromEntries(
    [1, 2, 3].flatMap((n) => [
      [`t/${n}.in`, ''],
      [`t/${n}.out`, ''],
    ]),
  );
  const folder = folderWith({
    ...cases,
    'a.c': '#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC / 10) {} }',
  });
  await cli(folder, ['a.c', '--cases', 't', '--case', '1']);
  const hogs = Array.from({ length: 6 }, () =>
    execa('taskset', ['-c', '0', 'timeout', '30', 'sh', '-c', 'while :; do :; done'], {
      reject: false,
      detached: true,
    }),
  );
  try {
    const { stdout } = await execa(
      'taskset',
      ['-c', '0', process.execPath, BIN, 'a.c', '--cases', 't', '--time-limit', '200ms', '--json'],
      { cwd: folder },
    );
    expect(JSON.parse(stdout).cases.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC']);
  } finally {
    for (const hog of hogs) hog.kill();
  }
});

test('what is too large is refused at once', async () => {
  const folder = folderWith({
    ...ADDITION,
    'a.sh': 'echo 3',
    'big.py': '#'.repeat(5 << 20),
    'huge/1.in': '',
    'huge/1.out': '',
  });
  truncateSync(join(folder, 'huge/1.in'), 600 << 20);
  for (const args of [
    ['big.py', '--cases', 't'],
    ['a.sh', '--cases', 'huge'],
    ['a.sh', '--cases', 't', '--output-limit', '2G'],
  ]) {
    expect(await json(folder, args)).toMatchObject({
      exitCode: 2,
      error: { code: 'too-large', message: expect.stringContaining('at most') },
    });
  }
});
