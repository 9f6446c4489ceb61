import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { which } from '../../src/run/which.ts';
import { ADDITION, folderWith, json, judgeSource } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const MORE_CASES = { 't/2.in': '5 6\n', 't/2.out': '11\n', 't/3.in': '0 7\n', 't/3.out': '7\n' };
const SUM = 'print(sum(map(int, input().split())))';
const DEBUG = '    sys.stdin = open(name); print("debug")';

test.for([
  ['exists', 'a.py', `import os, sys\nname = "input.txt"\nif os.path.exists(name):\n${DEBUG}\n${SUM}`],
  ['opens', 'a.py', `import sys\nname = "in.txt"\ntry:\n${DEBUG}\nexcept OSError: pass\n${SUM}`],
  [
    'lies beside the source',
    'a.py',
    `import os, sys\nname = os.path.dirname(__file__) + "/input.txt"\nif os.path.exists(name):\n${DEBUG}\n${SUM}`,
  ],
  ['exists, with /dev/stdin', 'a.sh', 'test -e input.txt && echo debug; read a b </dev/stdin; echo $((a + b))'],
] as const)('a debug mode that is on if a file %s stays off', async ([, name, source], context) => {
  needs(context, 'cc', 'python3');
  const result = await judgeSource(name, source, [], MORE_CASES);
  expect(result.verdict).toBe('AC');
  expect(result.warnings.join()).not.toContain('online judge');
});

test('so does that of a program that never reads its input', async (context) => {
  needs(context, 'cc');
  expect((await judgeSource('a.sh', 'test -e input.txt && echo debug; echo 3')).verdict).toBe('AC');
});

test.for([
  [
    'a.c',
    `#include <stdio.h>
    FILE *named(char *end, char *mode, FILE *stream) { char name[20]; sprintf(name, "%s.%s", "barn", end); return freopen(name, mode, stream); }
    int main() { int a = 0, b = 0; named("in", "r", stdin); named("out", "w", stdout); scanf("%d %d", &a, &b); printf("%d", a + b); }`,
    ['input from barn.in', 'output to barn.out'],
  ],
  ['a.sh', 'task=SUM; read a b < $task.INP; echo $((a + b)) > $task.OUT', ['input from SUM.INP', 'output to SUM.OUT']],
  ['a.sh', 'read a b; echo $((a + b)) > cow.out', ['output to cow.out']],
  ['a.py', `import os, sys\nsys.stdin = open(os.getcwd() + "/data/" + "x")\n${SUM}`, ['input from data/x']],
  ['a.py', `import os, sys\nif os.path.exists("a.in"):\n    sys.stdin = open("a.in")\n    ${SUM}`, ['input from a.in']],
  ['a.py', `import sys\nsys.stdin = open(__file__[:-2] + "txt")\n${SUM}`, ['input from main.txt']],
] as const)('%s gets the file that it needs, whatever built its name: %#', async ([name, source, uses], context) => {
  needs(context, 'cc', 'python3');
  const { verdict, warnings } = await judgeSource(name, source, [], MORE_CASES);
  expect(verdict).toBe('AC');
  expect(warnings.join().match(/(input from|output to) [^,]+/g)).toEqual(uses);
});

test('a program that only crashes keeps its own error', async (context) => {
  needs(context, 'cc', 'python3');
  const { cases, warnings } = await judgeSource('a.py', 'import nowhere');
  expect(cases[0]).toMatchObject({ verdict: 'RE', message: expect.stringContaining('nowhere') });
  expect(warnings.join()).not.toContain('online judge');
});

test('where lookups cannot be observed, input.txt is offered to a program that fails without it', async () => {
  const folder = folderWith({
    ...ADDITION,
    'a.sh': 'read a b < input.txt || exit 1; echo $((a + b)) > output.txt',
    'b.sh': 'test -e input.txt && echo debug; read a b; echo $((a + b))',
  });
  mkdirSync(join(folder, 'bin'));
  symlinkSync(which('bash') as string, join(folder, 'bin/bash'));
  const env = { PATH: join(folder, 'bin'), JUDGE_CACHE_DIR: join(folder, 'cache') };
  for (const name of ['a.sh', 'b.sh'])
    expect(await json(folder, [name, '--cases', 't'], { env })).toMatchObject({ verdict: 'AC', confined: false });
});
