import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatMs } from '../../src/base/units.ts';
import { folderWith, judgeJson, type Row, timed } from '../kit.ts';

const TARGET = 0.5;
const FUNCTIONS = 150;
/** In a checkout: the problem on which testlib.h is first seen, and the one that is timed. */
const REAL_PROBLEMS = ['1260', '1753'];

/** JUDGE_BENCH_TESTCASE_AC may name a checkout of testcase-ac, whose own testlib.h and problems then get a row too. */
export default async function* firstRun(): AsyncGenerator<Row> {
  const files = { 'third_party/testlib/testlib.h': largeHeader(), ...problem('1'), ...problem('2') };
  yield await compare('a header of our own', folderWith(files), ['1', '2']);
  const checkout = process.env.JUDGE_BENCH_TESTCASE_AC;
  if (checkout) yield await compare(`testlib.h, boj/${REAL_PROBLEMS[1]}`, checkout, REAL_PROBLEMS);
}

/** A short hunt needs the submission, the reference, the generator and the validator. */
async function compare(label: string, checkout: string, ids: string[]): Promise<Row> {
  const env = { JUDGE_CACHE_DIR: folderWith() };
  let [judgeMs, compilerMs] = [0, 0];
  let programs: string[] = [];
  for (const id of ids) {
    const folder = join(checkout, 'testcase/boj', id);
    const named = (pattern: RegExp): string[] =>
      readdirSync(folder)
        .filter((name) => pattern.test(name))
        .sort()
        .map((name) => join(folder, name));
    const [reference = '', submission = ''] = named(/^correct.*\.cpp$/);
    const { ms, result } = await judgeJson<{ verdict: string }>(
      ['stress', submission, '-p', folder, '--iterations', '5', '--seed', '1'],
      { env },
    );
    if (result.verdict !== 'AC') throw new Error(`${submission} got ${result.verdict}`);
    judgeMs = ms;
    programs = [submission, reference, ...named(/^(generator|validator).*\.cpp$/)];
  }
  const output = join(folderWith(), 'program');
  for (const program of programs)
    compilerMs += (await timed(['g++', '-O2', '-w', `-I${checkout}/third_party/testlib`, program, '-o', output])).ms;
  const ratio = judgeMs / compilerMs;
  return {
    what: `A first run on a second problem of ${programs.length} C++ programs (${label})`,
    measured: `${ratio.toFixed(2)} of g++ -O2 on each in turn (${formatMs(judgeMs)} / ${formatMs(compilerMs)})`,
    target: `at most ${TARGET}`,
    met: ratio <= TARGET,
  };
}

function problem(id: string): Record<string, string> {
  const solution = (container: string): string => `#include <bits/stdc++.h>
int main() { int n; std::cin >> n; std::${container}<int> a(n); for (int &x : a) std::cin >> x;
  std::sort(a.begin(), a.end()); std::cout << a.back() + ${id} << '\\n'; }\n`;
  const files = {
    'metadata.yaml': 'timeLimitMs: 1000\n',
    'correct_a.cpp': solution('vector'),
    'correct_b.cpp': solution('deque'),
    'generator.cpp': `#include "testlib.h"\nint main(int, char **argv) { std::cout << "1\\n" << describe${id}(argv[1], 9).size() << '\\n'; }\n`,
    'validator.cpp': `#include "testlib.h"\nint main() { std::string n; std::cin >> n; return describe${id}(n, 9).empty(); }\n`,
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`testcase/boj/${id}/${name}`, text]));
}

/** Costly in the way that testlib.h is: hundreds of functions on strings and streams, of which a program calls few. */
function largeHeader(): string {
  const includes = ['algorithm', 'iostream', 'map', 'set', 'sstream', 'string', 'vector'].map(
    (name) => `#include <${name}>\n`,
  );
  const functions = Array.from(
    { length: FUNCTIONS },
    (_, number) => `std::string describe${number}(const std::string &text, int limit) {
  std::istringstream words(text);
  std::map<std::string, int> counts;
  for (std::string word; words >> word;) counts[word.substr(0, limit + ${number})]++;
  std::string result = "field ${number}";
  for (auto &[word, count] : counts) result += ", " + word + " is there " + std::to_string(count) + " times";
  return result;
}\n`,
  );
  return `#ifndef TESTLIB_H\n#define TESTLIB_H\n${includes.join('')}${functions.join('')}#endif\n`;
}
