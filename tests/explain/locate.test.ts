import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareSubmission } from '../../src/engine/submission.ts';
import { editsOf } from '../../src/explain/locate/edits.ts';
import { locate } from '../../src/explain/locate/locate.ts';
import { withMutation } from '../../src/language/mutation/mutations.ts';
import { withSwitches } from '../../src/language/mutation/switched.ts';
import { syntax as cFamily } from '../../src/language/syntax/c-family.ts';
import { syntax } from '../../src/language/syntax/python.ts';
import { describeFix } from '../../src/report/located.ts';
import { withSession } from '../../src/session/session.ts';
import { folderWith } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

/** How many numbers are above 5? */
const INPUT = 'n; a[n]; 1 <= n <= 3; 4 <= a <= 6';
const REFERENCE = 'input()\nprint(sum(int(x) > 5 for x in input().split()))\n';
const FAILING = { input: Buffer.from('1\n5\n'), answer: Buffer.from('0\n') };
const SAMPLE = { 't/sample.in': '2\n6 4\n', 't/sample.out': '1\n' };
const LISTS = ['7 1', '5 9', '6', '4', '5 5 6', '0 5', '6 4 8', '9 9 5 2', '3 7', '8 6 5'];
const STORED = Object.fromEntries(
  LISTS.map((list) => list.split(' ')).flatMap((list, at) => [
    [`t/${at}.in`, `${list.length}\n${list.join(' ')}\n`],
    [`t/${at}.out`, `${list.filter((x) => Number(x) > 5).length}\n`],
  ]),
);

/** Without an `input`, there is no reference either. */
function withProgram(name: string, source: string, { input = undefined, files = STORED, ...more }, job) {
  const folder = folderWith({ [name]: source, 'ref.py': REFERENCE, ...files });
  const reference = input && join(folder, 'ref.py');
  const options = { file: join(folder, name), cases: join(folder, 't'), reference, input, jobs: 1, ...more };
  return withSession(options, async (session) => {
    const { submission, compileError } = await prepareSubmission(session, options);
    if (!submission) throw new Error(compileError);
    const result = await job(submission, session.report);
    expect(readFileSync(options.file, 'utf8')).toBe(source);
    return result;
  });
}

function located(name: string, source: string, options = {}) {
  return withProgram(name, source, options, (submission, report) =>
    locate(submission, FAILING, { forMs: Infinity, report }),
  );
}

const C = `#include <stdio.h>
int main(void) {
  int n, x, count = 0;
  scanf("%d", &n);
  while (n-- > 0) {
    scanf("%d", &x);
    if (x >= 5) count++;
  }
  printf("%d\\n", count);
}`;
const CPP = `#include <bits/stdc++.h>
int main() {
  int n, count = 0; std::vector<std::vector<std::pair<int, int>>> unused(1); std::bitset<9> seen;
  scanf("%d", &n);
  for (int i = 0, x; i < n; i++) {
    scanf("%d", &x);
    if (x >= 5) count++;
  }
  printf("%d", count + int(unused[0].size() + seen.count()));
}`;
const JAVA = `public class Main {
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int n = in.nextInt(), count = 0;
    for (int i = 0; i < n; i++) {
      int x = in.nextInt();
      if (x >= 5) count++;
    }
    System.out.println(count);
  }
}`;
const NODE = `const [n, ...a] = readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
let count = 0;
for (let i = 0; i < n; i++) {
  const x = a[i];
  // Those above 5.
  if (x >= 5) count++;
}
console.log(count);`;
const PYTHON = `n = int(input())
a = list(map(int, input().split()))
count = i = 0
while i < n:
    x = a[i]
    i += 1
    if x >= 5: count += 1
print(count)`;

test.for([
  ['a.c', C, 'gcc'],
  ['a.cpp', CPP, 'g++'],
  ['Main.java', JAVA, 'javac'],
  ['a.js', `const { readFileSync } = require('fs');\n${NODE}`],
  ['a.ts', `import { readFileSync } from 'fs';\n${NODE.replace('count =', 'count: number =')}`],
])('stored cases alone show the line in %s, and vouch for no fix', async ([name, source, ...tools], context) => {
  needs(context, ...tools);
  const { lines, fix } = await located(name, source);
  expect(lines[0]).toMatchObject({ line: 7, sourceLine: 'if (x >= 5) count++;' });
  expect(fix).toBeNull();
});

test('with a reference, a fix is confirmed', async (context) => {
  needs(context, 'python3');
  const { lines, fix } = await located('a.py', PYTHON, { input: INPUT, files: SAMPLE });
  expect(lines[0].line).toBe(7);
  // That is every input there is.
  expect(fix).toEqual({ line: 7, before: 'if x >= 5: count += 1', after: 'if x > 5: count += 1', inputs: 39 });
});

test.for([
  [5000, null],
  [5001, { line: 7 }],
])('a program that holds fewer than %i numbers, of 5,000 at most, gets the fix %j', async ([most, fix], context) => {
  needs(context, 'python3');
  const input = INPUT.replace('<= 3', '<= 5000');
  expect(await located('a.py', `${PYTHON}\nassert len(a) < ${most}`, { input, files: SAMPLE })).toMatchObject({ fix });
});

test('an edit that only moves a special case is no fix', async (context) => {
  needs(context, 'python3');
  const source = 'n = int(input())\na = input().split()\nprint(sum(int(x) > 5 and int(x) != 777 for x in a))';
  const failing = { input: Buffer.from('1\n777\n'), answer: Buffer.from('1\n') };
  const options = { input: 'n; a[n]; 1 <= n <= 3; 1 <= a <= 1e9', files: SAMPLE };
  const { fix } = await withProgram('a.py', source, options, (built) => locate(built, failing, { forMs: Infinity }));
  expect(fix.after).toBe('print(sum(int(x) > 5 for x in a))');
});

test('a modulus that is defined and never used is tried on the result', () => {
  const source = 'mod = 998244353\nprint(sum(range(int(input()))))';
  const failing = { input: Buffer.from('50000\n'), answer: Buffer.from('251730647\n') };
  const edits = editsOf(source, { ...syntax, ...syntax.mending }, syntax.switching, failing);
  expect(edits.map((edit) => withMutation(source, edit))).toContain(source.replace(/\)$/, ' % mod)'));
});

test('an abort keeps the lines that were found', async (context) => {
  needs(context, 'python3');
  const stop = new AbortController();
  const onProgress = ({ detail }) => detail?.startsWith('checking an edit') && stop.abort();
  const found = await located('a.py', PYTHON, { input: INPUT, files: SAMPLE, signal: stop.signal, onProgress });
  expect(found).toMatchObject({ fix: null, interrupted: true });
  expect(found.lines[0].line).toBe(7);
});

test.for([
  ['a program that no edit brings nearer', 'import sys\nsys.stdout.write(chr(63))', STORED],
  ['too few inputs', PYTHON, SAMPLE],
])('nothing is said of %s', async ([, source, files], context) => {
  needs(context, 'python3');
  expect(await located('a.py', source, { files })).toMatchObject({ lines: [], fix: null });
});

test.for([
  ['if load + x >= cap:', 'if load + x > cap:', 'with > in place of >='],
  ['for i in range(n):', 'for i in range(n + 1):', 'with n + 1 in place of n'],
  ['if a < b and c < d:', 'if a < b and c <= d:', 'with c <= in place of c <'],
  ['print(ans)', 'print(abs(ans))', 'with abs(ans) in place of ans'],
  ['x = a[i - 1]', 'x = a[i]', 'with i in place of i - 1'],
  ['print(debug)', 'pass', 'without this line'],
])('%s to %s reads: %s', ([before, after, words]) => {
  expect(describeFix({ line: 1, before, after, inputs: 1840 })).toBe(
    `${words}, it agrees with the reference on all 1,840 inputs tried`,
  );
});

test('the bounds of a loop that a macro writes are edited, and its counter is not', () => {
  const text =
    '#define loop(i, n) for (int i = 0; i < n; i++)\nint main() {\n  int n = 3, s = 0;\n  loop(i, n - 1) s++;\n}';
  const edits = editsOf(text, { ...cFamily, ...cFamily.mending }, cFamily.switching, FAILING);
  const lines = edits.map((edit) => withMutation(text, edit).split('\n')[3]);
  expect(lines).toContain('  loop(i, n) s++;');
  expect(lines.filter((line) => !line.startsWith('  loop(i, '))).toEqual([]);
});

test('no edit of Python is a syntax error, or makes a global local', (context) => {
  needs(context, 'python3');
  const text = `from math import gcd; total = 0
def f(a, b):
    a, b = sorted([a, b], key=lambda x, y=1: x)
    for i in range(a): b += total; b -= 1
    return {z: i for i, z in enumerate([a, b]) if z}
print('Yes' if f(1, 2) == 0 else 'No', *f(2, 3), end='')`;
  const edits = editsOf(text, { ...syntax, ...syntax.mending }, syntax.switching, FAILING);
  const input = withSwitches(text, edits, syntax.switching, true).text;
  const locals =
    "import sys; print(*next(c for c in compile(sys.stdin.read(), '', 'exec').co_consts if getattr(c, 'co_name', '') == 'f').co_varnames)";
  expect(edits.length).toBeGreaterThan(50);
  expect(execFileSync('python3', ['-c', locals], { input, encoding: 'utf8' })).not.toMatch(/total|gcd/);
});
