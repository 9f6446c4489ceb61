import { cpSync, existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { ADDITION, folderWith, ROOT } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const SLOW = 400_000;
const NPM = ['--prefer-offline', '--no-audit', '--no-fund'];
let checkout: string;

// A copy of what git tracks, so that packing cannot disturb the build that other tests are running.
beforeAll(async () => {
  checkout = folderWith();
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(checkout, file));
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'copy'],
  ]) {
    await execa('git', args, { cwd: checkout });
  }
  await execa('npm', ['ci', ...NPM], { cwd: checkout });
}, SLOW);

test('npm run judge takes paths from where the user stands, and rebuilds a stale program', async () => {
  const cwd = folderWith({ ...ADDITION, 'a.sh': 'echo 3' });
  const program = join(checkout, 'dist/judge.cjs');
  utimesSync(program, 0, 0);
  const { stdout } = await execa(
    'npm',
    ['--prefix', checkout, 'run', '-s', 'judge', '--', 'a.sh', '--cases', 't', '--json'],
    { cwd },
  );
  expect(JSON.parse(stdout).verdict).toBe('AC');
  expect((await execa('find', [program, '-mmin', '-10'])).stdout).toBe(program);
});

test.for(['a tarball', 'a git URL'])(
  'installed from %s, it judges, scaffolds and has types',
  { timeout: SLOW },
  async (origin, context) => {
    needs(context, 'git');
    const typed =
      "import { judge, type Verdict } from 'local-judge';\nexport const verdict: Verdict = (await judge({ file: 'x' })).verdict;\n// @ts-expect-error\njudge({});";
    const cwd = folderWith({ 'package.json': '{"type": "module"}', 'mine/.keep': '', 'typed.ts': typed });
    const pack = async () =>
      join(
        cwd,
        (await execa('npm', ['pack', '-s', '--pack-destination', cwd], { cwd: checkout })).stdout.split('\n').at(-1) ??
          '',
      );
    await execa('npm', ['install', ...NPM, origin === 'a tarball' ? await pack() : `git+file://${checkout}`], { cwd });

    const judge = (args: string[], folder = cwd) => execa(join(cwd, 'node_modules/.bin/judge'), args, { cwd: folder });
    cpSync(join(ROOT, 'reference/range-sum-2d/solution.ts'), join(cwd, '2167.ts'));
    expect((await judge(['2167.ts', '--case', 'worst-*'])).stdout).toContain('AC Accepted');
    await judge(['new', 'demo'], join(cwd, 'mine'));
    expect((await judge(['verify', 'demo'], join(cwd, 'mine'))).stdout).toContain('Verified 1 problem');

    const tsc = (args: string[]) => execa(join(ROOT, 'node_modules/.bin/tsc'), args, { cwd, reject: false });
    expect(await tsc(['-p', 'mine'])).toMatchObject({ stdout: '', exitCode: 0 });
    expect(
      await tsc(['typed.ts', '--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node']),
    ).toMatchObject({ stdout: '', exitCode: 0 });
    const imported = await execa(
      process.execPath,
      ['-e', "import('local-judge').then(async (m) => console.log((await m.listProblems()).problems.length))"],
      { cwd },
    );
    expect(imported.stdout).toBe('3');
  },
);
