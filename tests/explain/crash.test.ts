import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { prepareSubmission } from '../../src/engine/submission.ts';
import { explainFailure } from '../../src/explain/crash.ts';
import { kotlin } from '../../src/language/languages/kotlin.ts';
import { diagnosisLines } from '../../src/report/crash.ts';
import type { Verdict } from '../../src/run/verdict.ts';
import { withSession } from '../../src/session/session.ts';
import { ADDITION, folderWith } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

function explain(name: string, source: string, input = '', verdict: Verdict = 'RE') {
  const folder = folderWith({ ...ADDITION, [name]: source });
  return withSession({ jobs: 1 }, async (session) => {
    const { submission, compileError } = await prepareSubmission(session, {
      file: join(folder, name),
      cases: join(folder, 't'),
    });
    if (!submission) throw new Error(compileError);
    return explainFailure(submission, Buffer.from(input), verdict);
  });
}

/** The input picks the fault, so that one build serves every test. */
const FAULTS = `#include <cassert>
#include <cstdio>
#include <vector>
int table[10];
int down(int n) { volatile char frame[4096]; frame[0] = n; return down(n + 1) + frame[0]; }
int main() {
  int fault, n; scanf("%d %d", &fault, &n);
  std::vector<int> v(3), none; v.reserve(100);
  if (fault == 9) table[n] = 1;
  if (fault == 10) printf("%d", v[n]);
  if (fault == 11) printf("%d", n * n);
  if (fault == 12) printf("%d", 1 / n);
  if (fault == 13) printf("%d", v.at(n));
  if (fault == 14) printf("%d", none.back());
  if (fault == 15) assert(n < 0);
  if (fault == 16) (new int[4])[n] = 1;
  if (fault == 17) { int hash = n * n;
    printf("%d", v[hash & 7 | 4]); }
  if (fault == 5) return down(0);
}`;

describe('C and C++', () => {
  test.for([
    ['9 10', 'WA', 9, "index 10 is out of bounds for 'int [10]'"],
    ['9 11', 'TLE', 9, 'index 11 is out of bounds'],
    ['10 5', 'WA', 10, 'an index is out of bounds for a std::vector'],
    ['11 100000', 'WA', 11, "signed integer overflow: 100000 * 100000 does not fit in 'int'"],
    ['12 0', 'RE', 12, 'division by zero'],
    ['13 7', 'RE', 13, 'uncaught std::out_of_range'],
    ['14 0', 'RE', 14, 'back() is called on an empty std::vector'],
    ['15 1', 'RE', 15, 'the assertion n < 0 failed'],
    ['16 4', 'RE', 16, 'writes out of bounds of an allocated array'],
    ['17 100000', 'RE', 18, 'out of bounds for a std::vector'],
    ['5 0', 'RE', 5, 'the stack overflowed'],
  ] as const)('%s after %s is blamed on line %i', async ([input, verdict, line, cause], context) => {
    needs(context, 'g++');
    expect(await explain('my faults.cpp', FAULTS, input, verdict)).toEqual({
      line,
      sourceLine: FAULTS.split('\n')[line - 1]?.trim(),
      cause: expect.stringContaining(cause),
    });
  });

  test('a clean run, or another verdict, has no diagnosis', async (context) => {
    needs(context, 'g++');
    expect(await explain('my faults.cpp', FAULTS, '0 0', 'WA')).toBeUndefined();
    expect(await explain('my faults.cpp', FAULTS, '9 10', 'MLE')).toBeUndefined();
  });

  test('a null pointer in C', async (context) => {
    needs(context, 'gcc');
    const found = await explain('a.c', 'int *p;\nint main() {\n  return *p;\n}');
    expect(found).toMatchObject({ line: 3, cause: expect.stringContaining('null pointer') });
  });
});

describe('traces', () => {
  test.for([
    ['풀이 1.py', 'python3', 'import json\ndef f():\n  return json.loads("")\nf()', 3, 'JSONDecodeError'],
    ['a.js', 'node', 'function f() {\n  return BigInt("x");\n}\nf();', 2, 'SyntaxError'],
    ['a.ts', 'node', 'type A = number[];\n\nconst a: A[] = [];\nconsole.log(a[1][0]);', 4, 'TypeError'],
    [
      'r.java',
      'javac',
      'public class Other {\n  public static void main(String[] a) {\n    new java.util.Scanner(System.in).nextInt();\n  }\n}',
      3,
      'NoSuchElementException',
    ],
  ] as const)('%s', async ([name, tool, source, line, cause], context) => {
    needs(context, tool);
    expect(await explain(name, source)).toMatchObject({ line, cause: expect.stringContaining(cause) });
  });

  test('the root cause of a wrapped exception counts', () => {
    const trace = `Exception in thread "main" java.lang.RuntimeException
\tat MainKt.main(a.kt:9)
Caused by: java.lang.ArithmeticException: / by zero
\tat kotlin.Other.f(Extra.kt:70)
\tat MainKt.f(a.kt:2)`;
    expect(kotlin.placeOfCrash?.(trace, ['a.kt'])).toEqual({ file: 'a.kt', line: 2 });
  });

  test('an exit status alone has no line', async () => {
    expect(await explain('a.js', 'process.exit(1)')).toBeUndefined();
  });
});

test('the report shows the place, the cause and the line', () => {
  const lines = diagnosisLines({ line: 3, sourceLine: 'a[i] = 1;', cause: 'out of bounds' }, 'a.c').join('\n');
  expect(lines).toMatch(/a\.c:3:.* out of bounds\n.*3 \|.* a\[i\] = 1;/);
});
