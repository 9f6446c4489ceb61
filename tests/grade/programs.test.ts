import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { zip } from '../support/zip.ts';
import { byPath, reasons, sums } from './fixtures.ts';
import { startRedis, startWorker } from './servers.ts';

const MAIN = 'from adding import add\nprint(add(*map(int, input().split())))\n';
const ADDING = 'def add(a, b):\n    return a + b\n';
const C_MAIN =
  '#include <stdio.h>\n#include "add.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }';
const C_FILES = { 'main.c': C_MAIN, 'add.h': 'int add(int, int);', 'add.c': 'int add(int a, int b) { return a + b; }' };
const below = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]));

test("a student's folder is one submission, here and on a queue", async (context) => {
  needs(context, 'gcc', 'python3');
  const folder = folderWith({
    ...sums(),
    ...below('s/ann/', { ...C_FILES, 'run.sh': 'gcc *.c' }),
    ...below('s/bob/', { 'src/main.py': MAIN, 'src/adding.py': ADDING, 'src/test_main.py': 'import main\n' }),
    's/cy.zip': zip([
      { name: 'hw/main.py', content: MAIN },
      { name: 'hw/adding.py', content: ADDING.replace('+', '*') },
    ]),
    's/dee/main.py': MAIN,
  });
  symlinkSync(join(folder, 's/bob/src/adding.py'), join(folder, 's/dee/adding.py'));
  const verdicts = { 's/ann': 'AC', 's/bob': 'AC', 's/cy.zip': 'WA', 's/dee/main.py': 'RE' };
  const result = await json(folder, ['grade', 's', '--cases', 't']);
  expect(byPath(result, 'verdict')).toEqual(verdicts);
  expect(result.gradebook.map(({ contestant }) => contestant)).toEqual(['ann', 'bob', 'cy', 'dee']);
  expect(Object.keys(reasons(result))).toEqual(['s/dee/adding.py', 's/ann/run.sh', 's/bob/src/test_main.py']);
  expect(result.warnings).toEqual([]);

  const { url } = await startRedis(context);
  await startWorker(context, url, 'w1');
  expect(byPath(await json(folder, ['grade', 's', '--cases', 't', '--queue', url]), 'verdict')).toEqual(verdicts);
});

test("Canvas's files get their names back, and two people's files never meet", async (context) => {
  needs(context, 'python3');
  const files = {
    's/ann_101_5001_main.py': MAIN,
    's/ann_101_5002_adding-1.py': ADDING,
    's/bob_102_5003_main.py': MAIN,
    's/cy.py': MAIN,
    's/adding.py': ADDING,
  };
  const { submissions } = await json(folderWith({ ...sums(), ...files }), ['grade', 's', '--cases', 't']);
  expect(Object.fromEntries(submissions.map(({ contestant, verdict }) => [contestant, verdict]))).toEqual({
    adding: 'WA',
    ann: 'AC',
    bob: 'RE',
    cy: 'RE',
  });
});

test('programs side by side each get their own files, and a leftover spoils none', async (context) => {
  needs(context, 'gcc');
  const whole = C_MAIN.replace('#include "add.h"', C_FILES['add.c']);
  const folder = folderWith({
    ...sums(),
    ...below('s/ann/first/', { ...C_FILES, 'add.c': 'int add(int a, int b) { return 4; }' }),
    ...below('s/ann/second/', C_FILES),
    ...below('s/bob/', { 'main.c': whole, 'old.c': 'int add(' }),
  });
  expect(byPath(await json(folder, ['grade', 's', '--cases', 't']), 'verdict')).toEqual({
    's/ann/first/main.c': 'WA',
    's/ann/second/main.c': 'AC',
    's/bob': 'AC',
  });
});

test("a problem's grader is built with each submission, here and on a queue", async (context) => {
  needs(context, 'python3');
  const folder = folderWith({
    'judge.config.json': '{"version":1}',
    'cases/p/1.in': '1 2\n',
    'cases/p/1.out': '3\n',
    'reference/p/include/python/grader.py': MAIN.replace('adding', 'solution'),
    'reference/p/solution.py': 'def add(x, y):\n    return y + x\n',
    's/ann/mine.py': ADDING,
    's/bob/mine.py': ADDING.replace('+', '-'),
  });
  const { url } = await startRedis(context);
  await startWorker(context, url, 'w1');
  for (const flags of [[], ['--queue', url]])
    expect(Object.values(byPath(await json(folder, ['grade', 's', '-p', 'p', ...flags]), 'verdict'))).toEqual([
      'AC',
      'WA',
    ]);
});

test('--explain names the file and line of a crash', async (context) => {
  needs(context, 'python3');
  const files = below('s/ann/', { 'main.py': MAIN, 'adding.py': ADDING.replace('+ b', '// 0') });
  const result = await json(folderWith({ ...sums(), ...files }), ['grade', 's', '--cases', 't', '--explain']);
  expect(result.submissions[0].message).toMatch(/^1: \S*adding.py:2: .*ZeroDivisionError/);
});

test('--entrypoint chooses among the programs of a folder', async (context) => {
  needs(context, 'python3');
  const files = below('s/ann/', { 'app.py': `${MAIN}print(1)`, 'demo.py': MAIN, 'adding.py': ADDING });
  const result = await json(folderWith({ ...sums(), ...files }), [
    'grade',
    's',
    '--cases',
    't',
    '--entrypoint',
    'app.py',
  ]);
  expect(byPath(result, 'verdict')).toEqual({ 's/ann': 'WA' });
});
