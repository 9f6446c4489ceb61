import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { withZip } from '../../src/base/zip.ts';
import { folderWith, json, judgeSource } from '../support/cli.ts';
import { zip } from '../support/zip.ts';

const saved = (encoding: string, input: string, answer: string) => ({
  't/1.in': iconv.encode(input, encoding),
  't/1.out': iconv.encode(answer, encoding),
});

test.for([
  ['cp1251', 'мир'],
  ['latin1', 'café'],
  ['gbk', '你好'],
  ['shift_jis', '表示'],
])('a failure on %s text is no verdict until the encoding is named', async ([encoding, word]) => {
  const judged = (...flags: string[]) => judgeSource('a.sh', `echo ${word}`, flags, saved(encoding, '1', word));
  expect(await judged()).toMatchObject({
    exitCode: 2,
    error: { code: 'unknown-encoding', message: expect.stringMatching(/t\/1\.out is not UTF-8.*--encoding/) },
  });
  expect((await judged('--encoding', encoding)).verdict).toBe('AC');
});

test('a pass on a guess stands, and a named encoding gives a real WA', async () => {
  const files = saved('cp949', '똠', '똠');
  expect((await judgeSource('a.sh', 'echo 똠', [], files)).verdict).toBe('AC');
  const configured = { ...files, 'judge.config.json': '{"encoding": "cp949"}' };
  expect((await judgeSource('a.sh', 'echo 방', [], configured)).failure.message).toContain('expected "똠", found "방"');
});

test('none keeps the bytes', async () => {
  expect((await judgeSource('a.sh', 'wc -c', ['--encoding', 'none'], saved('cp949', '가\r\n', '3'))).verdict).toBe(
    'AC',
  );
});

test('a guessed source matters only where text beyond ASCII is in play', async () => {
  const source = iconv.encode('read a b; test "$a" = 1 && echo 4 || echo "да"', 'cp1251');
  expect((await judgeSource('a.sh', source)).verdict).toBe('WA');
  const files = { 't/1.in': '2 2', 't/1.out': 'да' };
  expect((await judgeSource('a.sh', source, [], files)).error.message).toContain('a.sh is not UTF-8');
  expect((await judgeSource('a.sh', source, ['--encoding', 'cp1251'], files)).verdict).toBe('AC');
});

test.for([
  ['klingon', 'unknown encoding "klingon"'],
  ['gbk', 't/1.in line 2 is not gbk'],
])('--encoding %s is refused', async ([name, message]) => {
  const { error } = await judgeSource('a.sh', 'cat', ['--encoding', name], saved('latin1', '1\né', '1'));
  expect(error.message).toContain(message);
});

test.for([
  ['shift_jis', 'shift_jis', '表\\ソ.txt', '表/ソ.txt', false],
  ['cp866', 'cp866', 'Иван/1.txt', 'Иван/1.txt', false],
  ['cp949', undefined, '학생/1.txt', '학생/1.txt', true],
  ['cp437', undefined, 'José/1.txt', 'José/1.txt', true],
] as const)('a name in %s is read from a zip, given %s', async ([encoding, given, written, name, isNameGuessed]) => {
  const path = join(folderWith(), 'a.zip');
  writeFileSync(
    path,
    zip([
      { name: iconv.encode(written, encoding), content: '' },
      { name: 'é.txt', content: '' },
    ]),
  );
  expect(await withZip(path, Number, async (entries) => entries, given)).toMatchObject([
    { name, isNameGuessed },
    { name: 'é.txt', isNameGuessed: false },
  ]);
});

test('a guessed reference gives no verdict in judge, stress or run', async () => {
  const cwd = folderWith({
    'a.sh': 'echo 你好',
    'ref.sh': iconv.encode('echo "你好"', 'gbk'),
    'gen.sh': 'echo 1',
    'test/1.in': '1',
  });
  for (const args of [['a.sh'], ['stress', 'a.sh', '--gen', 'gen.sh'], ['run', 'a.sh', 'test/1.in']])
    expect((await json(cwd, [...args, '--ref', 'ref.sh'])).error.message).toContain('ref.sh is not UTF-8');
  expect((await json(cwd, ['a.sh', '--ref', 'ref.sh', '--encoding', 'gbk'])).verdict).toBe('AC');
});
