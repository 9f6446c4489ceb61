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

const GRADED = {
  'judge.config.json': '{"version":1}',
  'cases/add/1.in': '1 2\n',
  'cases/add/1.out': '3\n',
  ...below('reference/add/include/', {
    'python/main.py': MAIN.replace('adding', 'solution'),
    'python/util.py': '',
    'c/grader.c': C_MAIN,
    'c/add.h': C_FILES['add.h'],
    'java/grader.java': 'class grader { public static void main(String[] a) { System.out.println(add.add(1, 2)); } }',
  }),
};
const PYTHON_PAIR = { 'solution.py': 'from helpers import add\n', 'helpers.py': ADDING };
const USING_HELPER = 'import h\ndef add(a, b):\n    return h.k(a, b)\n';
const HELPER = ADDING.replace('add', 'k');
const TRIAL = 'from solution import add\nprint(add(5, 5))\n';

test.for<[string, string, Record<string, string>]>([
  ['a helper whose name comes first', 'python3', PYTHON_PAIR],
  ['a nested folder', 'python3', below('hw/src/', PYTHON_PAIR)],
  ['a solution of another name', 'python3', below('src/', { 'mine.py': USING_HELPER, 'h.py': HELPER })],
  ["a solution of the grader's name", 'python3', { 'main.py': USING_HELPER, 'h.py': HELPER }],
  [
    'a module of its own, named like an added one',
    'python3',
    { 'solution.py': 'from my.util import add\n', 'my/util.py': ADDING },
  ],
  ['scripts that try it', 'python3', { ...PYTHON_PAIR, 'a.py': TRIAL, 'b.py': TRIAL }],
  ['a copy of the grader', 'gcc', below('src/', { 'grader.c': C_MAIN, 'add.h': 'stale', 'add.c': C_FILES['add.c'] })],
  ['two mains of its own', 'gcc', { 'a.c': C_MAIN, 'b.c': C_MAIN, 'add.c': C_FILES['add.c'] }],
  [
    'a class named for the problem',
    'javac',
    {
      'add.java': 'public class add { static int add(int a, int b) { return H.k(a, b); } }',
      'H.java': 'class H { static int k(int a, int b) { return a + b; } }',
    },
  ],
])('under a grader, judge and grade accept one program with %s', async ([, tool, files], context) => {
  needs(context, tool);
  const folder = folderWith({ ...GRADED, ...below('s/ann/', files) });
  expect(await json(folder, ['s/ann', '-p', 'add'])).toMatchObject({ verdict: 'AC' });
  expect((await json(folder, ['grade', 's', '-p', 'add'])).submissions).toMatchObject([{ verdict: 'AC' }]);
});

test('under a grader, a second attempt is still judged, and a path may name the problem', async (context) => {
  needs(context, 'gcc', 'python3');
  const folder = folderWith({
    ...GRADED,
    ...below('s/ann/add/', { 'solution.py': 'def add(a, b): pass', 'mine.py': ADDING }),
    ...below('s/bob/', { 'grader.c': C_MAIN, 'add.c': C_FILES['add.c'] }),
  });
  const result = await json(folder, ['grade', 's']);
  expect(byPath(result, 'verdict')).toEqual({
    's/ann/add/mine.py': 'AC',
    's/ann/add/solution.py': 'WA',
    's/bob/add.c': 'AC',
  });
  expect(reasons(result)).toEqual({ 's/bob/grader.c': "the problem's grader takes its place" });
});

test('under a grader, an old copy in a subfolder is not the solution', async (context) => {
  needs(context, 'python3');
  const folder = folderWith({ ...GRADED, 's/solution.py': ADDING, 's/old/solution.py': 'def add(a, b): pass' });
  expect(await json(folder, ['s', '-p', 'add'])).toMatchObject({ verdict: 'AC' });
});

test("a subfolder of a program is part of it, though it has another problem's name", async (context) => {
  needs(context, 'gcc');
  const cases = { '1.in': '1 2\n', '1.out': '3\n' };
  const files = { 'main.c': C_MAIN, 'add.h': C_FILES['add.h'], 'graph/impl.c': C_FILES['add.c'] };
  const folder = folderWith({
    'judge.config.json': '{}',
    ...below('cases/sum/', cases),
    ...below('cases/graph/', cases),
    ...below('s/ann/sum/', files),
    's/bob/sum/a.sh': 'echo 3',
  });
  expect((await json(folder, ['grade', 's'])).submissions).toMatchObject([{ verdict: 'AC' }, { verdict: 'AC' }]);
});

test('a source that only a test includes is still built', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith({
    ...sums(),
    ...below('s/src/', C_FILES),
    's/tests/t.c': '#include "add.c"\nint main() {}',
  });
  expect(await json(folder, ['s', '--cases', 't', '--entrypoint', 'main.c'])).toMatchObject({ verdict: 'AC' });
});

const { 'add.h': C_HEADER, 'add.c': C_ADD } = C_FILES;
const CALLING_C = C_MAIN.replace('#include "add.h"', 'extern "C" {\n#include "add.h"\n}');

test.for<[string, Record<string, string>]>([
  ['a folder of headers', { 'src/main.c': C_MAIN, 'src/add.c': C_ADD, 'include/add.h': C_HEADER }],
  [
    "headers in angle brackets, which do not hide the system's",
    { 'main.c': C_MAIN.replace('"add.h"', '<my/add.h>'), 'inc/my/add.h': C_ADD, 'inc/stdio.h': '#error hidden' },
  ],
  ['C beside C++', { 'main.cpp': CALLING_C, 'add.h': C_HEADER, "it's.c": `int class;\n${C_ADD}` }],
  ['C that is declared as C++', { 'main.cpp': C_MAIN, 'add.h': C_HEADER, 'add.c': C_ADD }],
  ['a file named for the problem', { 'main.c': C_MAIN, 'add.h': C_HEADER, 't.c': C_ADD }],
])('judge and grade accept one program with %s', async ([, files], context) => {
  needs(context, 'gcc', 'g++');
  const folder = folderWith({ ...sums(), ...below('s/ann/', files) });
  expect(await json(folder, ['s/ann', '--cases', 't'])).toMatchObject({ verdict: 'AC' });
  expect(byPath(await json(folder, ['grade', 's', '--cases', 't']), 'verdict')).toEqual({ 's/ann': 'AC' });
});

test('C++ that a C program cannot take in is named', async (context) => {
  needs(context, 'gcc');
  const folder = folderWith({ ...sums(), ...below('hw/', { 'main.c': C_MAIN, 'add.h': C_HEADER, 'add.cpp': C_ADD }) });
  expect((await json(folder, ['hw', '--cases', 't'])).compileError).toMatch(/^add\.cpp is left out, since it is C\+\+/);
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
