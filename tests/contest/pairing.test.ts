import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { expect, test } from 'vitest';
import { readCaseFolder } from '../../src/problem/case-folder.ts';
import { folderWith } from '../support/cli.ts';

/** Each file holds its own name, so that no two are alike. */
function read(names: string, more = {}) {
  const folder = folderWith({ ...Object.fromEntries(names.split(' ').map((name) => [name, name])), ...more });
  const { cases, warnings } = readCaseFolder(folder);
  const shown = (path) => (path ? relative(folder, path) : '-');
  return {
    cases: cases.map(({ name, input, answerPath }) => `${name}: ${shown(input.path)} ${shown(answerPath)}`),
    warnings: warnings.map((warning) => warning.replaceAll(/\S*case-\w{6}\//g, '')),
  };
}

test.for([
  ['input1.txt output1.txt', '1'],
  ['in1.txt ans1.txt', '1'],
  ['in/01.txt out/01.txt', '01'],
  ['input/input00.txt output/output00.txt', 'input00'],
  ['in/7.in out/7.out', 'in/7'],
  ['in/max_ans.txt out/max_ans.txt', 'max_ans'],
  ['01 01.a', '01'],
  ['001.dat 001.ans', '001'],
  ['Test01/SUM.INP Test01/sum.OUT', 'Test01/SUM'],
  ['sum.in.1a sum.out.1a', 'sum.1a'],
  ['I.1 O.1', '1'],
  ['A_input0.txt A_output0.txt', 'A_0'],
  ['sampleinput3.txt sampleoutput3.txt', 'sample3'],
  ['testInput2.txt testOutput2.txt', 'test2'],
  ['input_4.txt expected_output_4.txt', '4'],
  ['5/in 5/out', '5'],
  ['input.txt output.txt', 'input'],
  ['no-answer.in no-answer.out', 'no-answer'],
  ['1.in.txt 1.out', '1'],
] as const)('%s are the case %s', ([files, name]) => {
  expect(read(files)).toEqual({ cases: [`${name}: ${files}`], warnings: [] });
});

test('letters that name problems or subtests are not taken for roles', () => {
  expect(read('a.in a.out i.in i.out o.in o.out x1a.in x1a.out x1i.in x1i.out a.py i.py README 1.png').cases).toEqual(
    ['a', 'i', 'o', 'x1a', 'x1i'].map((name) => `${name}: ${name}.in ${name}.out`),
  );
});

test('styles mix, and an input with no answer is still a case', () => {
  expect(read('1.in 1.out input1.txt output1.txt input2.txt 03 03.a 04').cases).toEqual([
    '1: 1.in 1.out',
    '2: input2.txt -',
    '03: 03 03.a',
    '04: 04 -',
    'input1.txt: input1.txt output1.txt',
  ]);
});

test('every data file that is left out is named or counted', () => {
  expect(read('1.in 1.ans 1.out 2.out test3.txt 4.in.gz input.txt notes.txt').warnings).toEqual([
    '1.out is not used: it differs from 1.ans, which is the answer',
    '2.out is not used: no input goes with it',
    '4.in.gz is not used: unpack it first',
    expect.stringMatching(/has 2 more files that no case uses$/),
  ]);
});

test('a compiled a.out is no answer', () => {
  expect(read('a.in', { 'a.out': '\x7fELF' })).toEqual({ cases: ['a: a.in -'], warnings: [] });
});

test.for(['1.in 1.in.txt 1.out', '1.in 1.ans 1.ok', 'Ab.in aB.in AB.out'])('%s is ambiguous', (files) => {
  expect(() => read(files)).toThrow(/it is ambiguous whether \S+ or \S+ is the/);
});

test('cases are found in a folder whose name is not UTF-8', (context) => {
  if (process.platform === 'darwin') context.skip('macOS refuses such a name');
  const folder = folderWith();
  const odd = (name) => Buffer.concat([Buffer.from(folder), Buffer.from(`/caf\xe9/${name}`, 'latin1')]);
  mkdirSync(odd(''));
  writeFileSync(odd('\xe8.in'), 'question');
  writeFileSync(odd('\xe8.out'), 'answer');
  const [only, ...others] = readCaseFolder(folder).cases;
  expect([only.name, readFileSync(only.answerPath, 'utf8'), others]).toEqual(['caf%E9/%E8', 'answer', []]);
  expect(basename(only.input.path)).toContain('%E8.in');
});
