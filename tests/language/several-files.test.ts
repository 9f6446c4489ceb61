import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '../../src/language/registry.ts';
import { programsIn } from '../../src/language/source/entrypoints.ts';
import { ADDITION, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const C_MAIN =
  '#include <stdio.h>\n#include "add.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n';
const C_ADD = 'int add(int a, int b) { return a + b; }\n';
const C_HEADER = 'int add(int a, int b);\n';
const PYTHON_ADD = 'def add(a, b):\n    return a + b\n';
const pythonMain = (module: string) => `from ${module} import add\nprint(add(*map(int, input().split())))\n`;
const JS_MAIN = "console.log(add(...readFileSync(0, 'utf8').split(' ').map(Number)));\n";
const JAVA_MAIN = `public static void main(String[] args) {
  java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextInt(), in.nextInt())); }`;

const judge = (files: Record<string, string>, ...args: string[]) =>
  json(folderWith({ ...ADDITION, ...files }), [...args, '--cases', 't']);

describe('a folder is one program', () => {
  test.for<[string, string, Record<string, string>]>([
    ['c', 'gcc', { 'hw/src/solve.c': C_MAIN, 'hw/src/add.c': C_ADD, 'hw/src/add.h': C_HEADER, 'hw/run.sh': 'make' }],
    ['python', 'python3', { 'hw/z.py': pythonMain('lib.add'), 'hw/lib/add.py': PYTHON_ADD, 'hw/lib/__init__.py': '' }],
    [
      'javascript',
      'node',
      {
        'hw/app.js': `import { readFileSync } from 'fs';\nimport { add } from './add.js';\n${JS_MAIN}`,
        'hw/add.js': 'export const add = (a, b) => a + b;',
      },
    ],
    [
      'typescript',
      'node',
      {
        'hw/app.ts': `import { readFileSync } from 'fs';\nimport { add } from './add.js';\n${JS_MAIN}`,
        'hw/add.ts': 'export const add = (a: number, b: number) => a + b;',
      },
    ],
    [
      'java',
      'javac',
      {
        'hw/src/week1/App.java': `package week1;\npublic class App { ${JAVA_MAIN} }`,
        'hw/src/week1/Adder.java': `package week1;\nclass Adder { static ${C_ADD} }`,
        'hw/test/AdderTest.java': 'import org.junit.Test;\nclass AdderTest { @Test void adds() {} }',
      },
    ],
    [
      'rust',
      'rustc',
      { 'hw/my app.rs': 'mod add;\nfn main() { println!("{}", add::SUM); }', 'hw/add.rs': 'pub const SUM: i32 = 3;' },
    ],
    [
      'go',
      'go',
      {
        'hw/z.go': 'package main\nimport "fmt"\nfunc main() { fmt.Println(sum) }',
        'hw/a.go': 'package main\nconst sum = 3',
      },
    ],
  ])('in %s', async ([language, tool, files], context) => {
    needs(context, tool);
    const result = await judge(files, 'hw');
    expect(result, JSON.stringify(result)).toMatchObject({ verdict: 'AC', language });
    expect(result.warnings.join()).not.toMatch(/one file|reject/);
  });

  test('and so is a zip, whose crash line names the file', async (context) => {
    needs(context, 'python3', 'zip');
    const folder = folderWith({
      ...ADDITION,
      'hw/go.py': pythonMain('add'),
      'hw/add.py': 'def add(a, b):\n    return a / 0\n',
    });
    await execa('zip', ['-qr', 'hw.zip', 'hw'], { cwd: folder });
    const { verdict, diagnosis } = await json(folder, ['hw.zip', '--cases', 't', '--explain']);
    expect(verdict).toBe('RE');
    expect(diagnosis).toMatchObject({ file: 'hw.zip/hw/add.py', line: 2, sourceLine: 'return a / 0' });
  });

  test('whose compile errors and crashes in C name the file', async (context) => {
    needs(context, 'gcc');
    const files = { 'hw/main.c': C_MAIN, 'hw/add.h': C_HEADER };
    expect((await judge({ ...files, 'hw/add.c': '\nint add = x;' }, 'hw')).compileError).toMatch(
      /^add\.c:2:\d+: error/m,
    );
    const crash = await judge(
      { ...files, 'hw/add.c': 'int add(int a, int b) {\n  return a / (b - 2);\n}' },
      'hw',
      '--explain',
    );
    expect(crash.diagnosis).toMatchObject({ file: 'hw/add.c', line: 2 });
  });

  test('unless it has two entry points: then one is named', async (context) => {
    needs(context, 'python3');
    const files = { 'hw/a.py': 'print(4)', 'hw/b.py': pythonMain('add'), 'hw/add.py': PYTHON_ADD };
    const unclear = await judge(files, 'hw');
    expect(unclear.exitCode).toBe(2);
    expect(unclear.error.message).toContain('holds more than one program (a.py, b.py): name one with --entrypoint');
    expect((await judge(files, 'hw', '--entrypoint', 'b.py')).verdict).toBe('AC');
    expect((await judge(files, 'hw', '--entrypoint', 'a')).verdict).toBe('WA');
    expect((await judge(files, 'hw', '--entrypoint', 'c.py')).error.code).toBe('bad-entrypoint');
  });

  test('and a class is not, though only one student has a main.py', async () => {
    const { error } = await judge({ 'class/al/main.py': 'print(3)', 'class/bo/a.py': 'print(4)' }, 'class');
    expect(error.message).toContain('(al/main.py, bo/a.py): name one with --entrypoint, or grade them all');
  });

  test('of which only source travels', async (context) => {
    needs(context, 'python3');
    const peek = (name: string) => `import os\nprint(open(os.path.dirname(__file__) + '/${name}').read())`;
    expect((await judge({ 'hw/a.py': peek('1.out'), 'hw/1.out': '3\n' }, 'hw')).verdict).not.toBe('AC');
    const folder = folderWith({ ...ADDITION, 'hw/a.py': pythonMain('add'), 'secret.py': PYTHON_ADD });
    symlinkSync('../secret.py', join(folder, 'hw/add.py'));
    expect((await json(folder, ['hw', '--cases', 't'])).verdict).toBe('RE');
  });

  test('programsIn finds one program for each entry point', async () => {
    const folder = folderWith({
      'a.c': C_MAIN,
      'add.c': `// int main()\n${C_ADD}`,
      'b.py': pythonMain('add'),
      'add.py': PYTHON_ADD,
    });
    const programs = await programsIn(folder, BUILT_IN);
    expect(programs.map(({ files }) => files)).toEqual([
      ['a.c', 'add.c'],
      ['b.py', 'add.py'],
    ]);
  });
});

describe("a workspace's grader calls the contestant's function", () => {
  const PROBLEM = {
    'judge.config.json': '{}',
    'cases/add/1.in': '1 2\n',
    'reference/add/solution.py': PYTHON_ADD,
    'reference/add/include/python/main.py': pythonMain('solution'),
    'reference/add/include/c/grader.c': C_MAIN,
    'reference/add/include/c/add.h': C_HEADER,
    'reference/add/include/java/Main.java': `public class Main { ${JAVA_MAIN} }`,
  };

  test.for<[string, string, Record<string, string>]>([
    ['mine.c', 'AC', { 'mine.c': `#include "add.h"\n${C_ADD}` }],
    ['whole.c', 'CE', { 'whole.c': C_ADD + C_MAIN }],
    ['hw', 'AC', { 'hw/main.c': 'int main() { return 1; }', 'hw/mine.c': C_ADD }],
    ['main.py', 'AC', { 'main.py': PYTHON_ADD }],
    ['wrong.py', 'WA', { 'wrong.py': 'def add(a, b): return a - b' }],
    ['x.java', 'AC', { 'x.java': `class Adder { static ${C_ADD} public static void main(String[] args) {} }` }],
  ])('%s is %s', async ([file, verdict, files], context) => {
    needs(context, 'gcc', 'python3', 'javac');
    const result = await json(folderWith({ ...PROBLEM, ...files }), [file, '-p', 'add']);
    expect(result.verdict, JSON.stringify(result)).toBe(verdict);
  });

  test('and a language that has none is told so', async (context) => {
    needs(context, 'g++');
    const { compileError } = await json(folderWith({ ...PROBLEM, 'a.cpp': C_ADD }), ['a.cpp', '-p', 'add']);
    expect(compileError).toMatch(/^the problem has no grader for C\+\+, only for c, java, python\n/);
  });

  test('under stress too, and that of a reference named by a flag', async (context) => {
    needs(context, 'python3');
    const folder = folderWith({
      ...PROBLEM,
      'a.py': 'def add(a, b): return 3',
      'b.py': PYTHON_ADD,
    });
    const result = await json(folder, [
      'stress',
      'a.py',
      '-p',
      'add',
      '--ref',
      'b.py',
      '--input',
      'a b; 1 <= a, b <= 9',
      '--iterations',
      '3',
      '--seed',
      '1',
    ]);
    expect(result.verdict, JSON.stringify(result)).toBe('WA');
  });
});

describe("code of one's own", () => {
  test.for<[string, string, Record<string, string>]>([
    ['a.c', 'add.h', { 'a.c': C_MAIN, 'add.h': C_ADD }],
    ['abc/a.c', 'lib/add.h', { 'abc/a.c': C_MAIN.replace('add.h', '../lib/add.h'), 'lib/add.h': C_ADD }],
    [
      'abc/b.c',
      'atcoder/all, atcoder/add.h',
      {
        'abc/b.c': C_MAIN.replace('"add.h"', '<atcoder/all>'),
        'atcoder/all': '#include "atcoder/add.h"',
        'atcoder/add.h': C_ADD,
      },
    ],
    [
      'a.py',
      'add.py',
      { 'a.py': `import heapq\nheapq.heapify([])\n${pythonMain('add')}`, 'add.py': PYTHON_ADD, 'heapq.py': 'input()' },
    ],
    [
      'a.js',
      'add.js',
      {
        'a.js': `const { readFileSync } = require('fs'), add = require('./add');\n${JS_MAIN}`,
        'add.js': 'module.exports = (a, b) => a + b;',
      },
    ],
  ])('travels with %s, with a note', async ([file, used, files], context) => {
    needs(context, 'gcc', 'python3');
    const result = await judge(files, file);
    expect(result.verdict, JSON.stringify(result)).toBe('AC');
    expect(result.warnings.join()).toContain(`uses ${used}, but an online judge takes one file`);
  });

  test('is closed by its full path, until the config opens it', async (context) => {
    needs(context, 'gcc');
    const library = folderWith({ 'add.h': '#include "inner.h"', 'inner.h': C_ADD });
    const files = { 'a.c': C_MAIN.replace('add.h', join(library, 'add.h')) };
    expect(JSON.stringify(await judge(files, 'a.c'))).toMatch(/"verdict":"CE".*sandbox\.readable/);
    const config = JSON.stringify({ sandbox: { readable: [library] } });
    expect((await judge({ ...files, 'judge.config.json': config }, 'a.c')).verdict).toBe('AC');
  });

  test('gets no note when the build leaves it out', async (context) => {
    needs(context, 'gcc');
    const source = `#ifdef LOCAL\n#include "debug.h"\n#endif\n#include <stdio.h>\nint main() { puts("3"); }`;
    const result = await judge({ 'a.c': source, 'debug.h': '' }, 'a.c');
    expect(result.verdict).toBe('AC');
    expect(result.warnings.join()).not.toContain('one file');
  });

  test.for<[string, string, Record<string, string>]>([
    ['an answer', 'a.c', { 'a.c': '#include <stdio.h>\nint main() { printf("%d",\n#include "t/1.out"\n); }' }],
    [
      'an answer with no extension',
      'a.c',
      { 'a.c': '#include <stdio.h>\nint main() { printf("%d",\n#include "out/1"\n); }', 'out/1': '3' },
    ],
    [
      "another's program",
      'a.c',
      { 'a.c': '#include "bob.c"', 'bob.c': '#include <stdio.h>\nint main() { puts("3"); }' },
    ],
    ["another's script", 'a.py', { 'a.py': 'import bob', 'bob.py': 'print(3)' }],
    ['a reference', 'a.py', { 'a.py': pythonMain('reference.add.solution'), 'reference/add/solution.py': PYTHON_ADD }],
  ])('is never %s', async ([, file, files], context) => {
    needs(context, 'gcc', 'python3');
    expect((await judge(files, file)).verdict).toBe(file === 'a.c' ? 'CE' : 'RE');
  });

  test("is never the problem's reference, wherever that lies", async (context) => {
    needs(context, 'python3');
    const config = JSON.stringify({ problems: { add: { reference: 'best.py' } } });
    const folder = folderWith({
      'judge.config.json': config,
      'cases/add/1.in': '',
      'best.py': 'def main(): print(3)\nif __name__ == "__main__": main()',
      'a.py': 'import best; best.main()',
    });
    expect((await json(folder, ['a.py', '-p', 'add'])).verdict).toBe('RE');
  });
});
