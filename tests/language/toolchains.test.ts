import { existsSync, readFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { thrashing } from '../../src/language/languages/node/heap.ts';
import { ask } from '../../src/language/probe.ts';
import { BUILT_IN, languageNamed } from '../../src/language/registry.ts';
import { which } from '../../src/run/which.ts';
import { ADDITION, cli, folderWith, json, judgeSource, writeFiles } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const config = (languages: object) => ({ 'judge.config.json': JSON.stringify({ languages }) });

describe('a search path reaches the compiler', () => {
  const FILES = {
    ...ADDITION,
    'src/a.c': '#include <stdio.h>\n#include <sums/all>\nint main() { printf("%d", SUM); }',
    'lib/sums/all': '#define NEXT <sums/sum.h>\n#include NEXT\n',
    'lib/sums/sum.h': '#define SUM 3\n',
  };

  test.for<[string, object, Record<string, string>]>([
    ['-I', { flags: ['-Ilib'] }, {}],
    ['-isystem', { flags: ['-isystem', 'lib'] }, {}],
    ["the config's environment", { env: { CPATH: 'lib' } }, {}],
    ["the user's environment", {}, { CPLUS_INCLUDE_PATH: '../lib' }],
  ])('from %s', async ([, c, env], context) => {
    needs(context, 'gcc');
    const folder = folderWith({ ...FILES, ...config({ c }) });
    const result = await json(join(folder, 'src'), ['a.c', '--cases', '../t'], { env });
    expect(result.verdict, JSON.stringify(result)).toBe('AC');
  });

  test('and a change to a header there builds again', async (context) => {
    needs(context, 'gcc');
    const folder = folderWith({ ...FILES, 'lib/sums/all': '#define SUM 3\n', ...config({ c: { flags: ['-Ilib'] } }) });
    expect((await json(folder, ['src/a.c', '--cases', 't'])).verdict).toBe('AC');
    writeFiles(folder, { 'lib/sums/all': '#define SUM 4\n' });
    expect((await json(folder, ['src/a.c', '--cases', 't'])).verdict).toBe('WA');
  });

  test('but opens no answer', async (context) => {
    needs(context, 'gcc');
    const source = '#include <stdio.h>\nint main() { printf("%d",\n#include <t/1.out>\n); }';
    expect((await judgeSource('a.c', source, [], config({ c: { flags: ['-I.'] } }))).verdict).toBe('CE');
  });
});

test('a compiler that has C++20 but not C++23 builds the one, and shows real errors', async (context) => {
  needs(context, 'g++');
  const old = `#!/bin/sh\ncase "$*" in *++2b*) echo "error: unrecognized option" >&2; exit 1;; esac\nexec ${which('g++')} "$@"\n`;
  const folder = folderWith({
    ...ADDITION,
    ...config({ cpp: { command: './tools/g++-10' } }),
    'tools/g++-10': old,
    'a.cpp': '#include <cstdio>\nconsteval int sum() { return 3; }\nint main() { printf("%d", sum()); }',
    'b.cpp': 'int main() { return x + y; }',
  });
  expect((await json(folder, ['a.cpp', '--cases', 't'])).verdict).toBe('AC');
  expect((await json(folder, ['b.cpp', '--cases', 't'])).compileError).toMatch(/x.* was not declared/);
});

test('Rust of the 2024 edition builds', async (context) => {
  needs(context, 'rustc');
  if (Number(/ 1\.(\d+)/.exec((await execa('rustc', ['--version'])).stdout)?.[1]) < 88) context.skip('rustc is older');
  const source = 'fn main() { if let Some(sum) = Some(3) && sum > 0 { println!("{sum}"); } }';
  expect((await judgeSource('a.rs', source)).verdict).toBe('AC');
});

test('a package from pip install --user is found', async (context) => {
  needs(context, '/usr/bin/python3');
  const folder = folderWith({ ...ADDITION, 'a.py': 'import sums\nprint(sums.SUM)' });
  const env = { HOME: join(folder, 'home'), PATH: '/usr/bin:/bin' };
  const { stdout: packages } = await execa(
    '/usr/bin/python3',
    ['-c', 'import site; print(site.getusersitepackages())'],
    { env },
  );
  writeFiles(packages, { 'sums.py': 'SUM = 3' });
  expect((await json(folder, ['a.py', '--cases', 't'], { env })).verdict).toBe('AC');
});

test('a JVM starts under a limit larger than the machine', async (context) => {
  needs(context, 'javac');
  const source = 'public class Main { public static void main(String[] args) { System.out.println(3); } }';
  const limit = `${Math.ceil((4 * totalmem()) / 2 ** 30)}G`;
  expect((await judgeSource('Main.java', source, ['--memory-limit', limit])).verdict).toBe('AC');
});

test.for([
  ['try: bytearray(1 << 50)\nexcept MemoryError: [][0]', 'RE'],
  ['import traceback\ntry: bytearray(1 << 50)\nexcept MemoryError: traceback.print_exc()\n[][0]', 'RE'],
  ['try: [][0]\nexcept IndexError: bytearray(1 << 50)', 'MLE'],
])('the exception that ended a Python program decides: %j is %s', async ([source, verdict], context) => {
  needs(context, 'python3');
  expect((await judgeSource('a.py', source as string)).verdict).toBe(verdict);
});

test.for([
  ['java', 'java.lang.OutOfMemoryError: x\n\tat A.main\nException in thread "main" java.lang.Error\n', false],
  ['java', 'java.lang.OutOfMemoryError: x\n\tat A.main\n', true],
  ['java', 'Exception in thread "a" java.lang.OutOfMemoryError\nException in thread "main" java.lang.Error\n', true],
  ['cpp', "std::bad_alloc\nterminate called after throwing an instance of 'int'\n", false],
  ['cpp', "terminate called after throwing an instance of 'std::bad_alloc'\n  what():  std::bad_alloc\n", true],
] as const)('and so in %s: %j', ([id, stderr, isOutOfMemory]) => {
  expect(languageNamed(BUILT_IN, id).outOfMemory?.test(stderr)).toBe(isOutOfMemory);
});

describe('Node at the cap of its heap', () => {
  const LIMITS = ['--memory-limit', '128', '--time-limit', '1.5'];

  test('is MLE when it only collects', async () => {
    // It fills the heap to just below the point where V8 would give up, and then makes garbage that survives a while.
    const source = `const v8 = require('v8'), kept = [], cap = Number(/old-space-size=(\\d+)/.exec(process.execArgv)[1]) << 20;
const old = () => v8.getHeapSpaceStatistics().filter((s) => !s.space_name.startsWith('new')).reduce((n, s) => n + s.space_used_size, 0);
while (old() < 0.93 * cap) kept.push(Array.from({ length: 2000 }, (_, i) => ({ i })));
for (let i = 0; ; i++) kept[i % 100] = Array.from({ length: 2000 }, (_, i) => ({ i }));`;
    expect((await judgeSource('a.js', source, LIMITS)).verdict).toBe('MLE');
  });

  test('is TLE when it holds as much and computes', async () => {
    const source = 'const kept = new Uint8Array(60 << 20).fill(1); for (let i = 0; kept[i % 9]; i++);';
    expect((await judgeSource('a.js', source, ['--memory-limit', '128', '--time-limit', '0.3'])).verdict).toBe('TLE');
  });

  test.for([
    [[70, 71], true],
    [[40, 71], false],
    [[71, 20], false],
  ] as const)('shows in the log, where %j of 74 MB survive', ([survivors, expected]) => {
    const log = survivors
      .map((size) => `[1:0x1] 9 ms: Mark-Compact 73.1 (80.2) -> ${size}.0 (80.0) MB, 9 / 0 ms\n`)
      .join('');
    expect(thrashing?.shows(log, { timeMs: 1, memoryMiB: 128, outputMiB: 1 })).toBe(expected);
  });
});

describe('a probe, and what it started, ends', () => {
  const hangingTool = () => {
    const folder = folderWith({ ...ADDITION, 'a.py': 'print(3)' });
    writeFiles(folder, {
      'bin/python3': `#!/bin/sh\nsleep 600 &\necho $! > ${folder}/partial && mv ${folder}/partial ${folder}/pid\nwait\n`,
    });
    const isStarted = () => existsSync(join(folder, 'pid'));
    const isRunning = () => {
      const stat = `/proc/${Number(readFileSync(join(folder, 'pid'), 'utf8'))}/stat`;
      return existsSync(stat) && !/\) Z /.test(readFileSync(stat, 'utf8'));
    };
    return { folder, tool: join(folder, 'bin/python3'), isStarted, isRunning };
  };
  const PATIENCE = { timeout: 30_000 };

  test('at its timeout', async () => {
    const { tool, isStarted, isRunning } = hangingTool();
    await expect(ask(tool, [], { timeoutMs: 500 })).rejects.toThrow('did not answer in 500 ms');
    await expect.poll(() => isStarted() && isRunning(), PATIENCE).toBe(false);
  });

  test.for(['SIGINT', 'SIGKILL'] as const)('with the judge, on %s', async (signal) => {
    const { folder, isStarted, isRunning } = hangingTool();
    const judge = cli(folder, ['a.py', '--cases', 't'], { env: { PATH: `${folder}/bin:${process.env.PATH}` } });
    await expect.poll(isStarted, PATIENCE).toBe(true);
    judge.kill(signal);
    await judge;
    await expect.poll(isRunning, PATIENCE).toBe(false);
  });
});
