import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sh } from '../refereeing/programs.ts';
import { folderWith } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { checksOf, read } from './packages.ts';

const INFO = `title = 'Echo'
timelimit = 5.0
checker = 'checker.sh'
verifier = 'verifier.sh'
[[tests]]
  name = "example.in"
  number = 1
[[tests]]
  name = "large.c"
  number = 2
[[solutions]]
  name = "crash.sh"
  expect = "RE"
[[solutions]]
  name = "maybe.sh"
  allow_tle = true
[params]
  MOST = 1_000_000_000_000_000_007
`;
const INPUTS = { example_00: '1\n', large_00: '1000000000000000007\n', large_01: '1000000000000000005\n' };
const hashes = Object.entries(INPUTS).flatMap(([name, text]) =>
  ['in', 'out'].map((extension) => [`${name}.${extension}`, createHash('sha256').update(text).digest('hex')]),
);

const PROBLEM = {
  'info.toml': INFO,
  'hash.json': JSON.stringify(Object.fromEntries(hashes)),
  'checker.sh': sh('cmp -s "$2" "$3"'),
  'verifier.sh': sh('read n'),
  'gen/example_00.in': '1\n',
  'gen/large.c': `#include <stdio.h>\n#include "random.h"\n#include "../params.h"
int main(int count, char **words) { printf("%lld\\n", MOST - STEP * (words[1][0] - '0')); }`,
  'sol/correct.cpp': '#include <stdio.h>\nint main() { for (int c; (c = getchar()) > 0;) putchar(c); }',
  'sol/crash.sh': sh('read n; [ $n = 1 ] && echo 1'),
  'sol/maybe.sh': sh('echo 1'),
};

test('a library-checker problem makes its cases from its parameters, and checks its solutions', async (context) => {
  needs(context, 'g++');
  const files = Object.entries(PROBLEM).map(([name, text]) => [`sample/echo/${name}`, text]);
  const checkout = folderWith({ ...Object.fromEntries(files), 'common/random.h': '#define STEP 2\n' });
  expect(await checksOf(join(checkout, 'sample/echo'))).toMatchObject({
    inputs: 'passed: 3 inputs valid',
    hashes: 'passed: 6 files as in hash.json',
    'correct.cpp': expect.stringMatching(/^passed: AC/),
    'crash.sh': 'passed: RE on large_00',
    'maybe.sh': expect.stringMatching(/^failed: got WA on large_00, where only AC, TLE may be/),
  });
});

test.for([
  ['timelimit = 5.0', 'timelimit = ', /info.toml line 2: /],
  ['expect = "RE"', 'expect = "OOPS"', /solutions.0.expect/],
  ['number = 1', 'number = 2', /example_01.in: the file is missing/],
] as const)('a library-checker problem is refused with %s as %s', async ([from, to, message]) => {
  await expect(read({ ...PROBLEM, 'info.toml': INFO.replace(from, to) })).rejects.toThrow(message);
});
