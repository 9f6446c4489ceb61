import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { clip, widthOf, wrapped } from '../../src/report/terminal.ts';

test('widths are in terminal cells', () => {
  const texts = ['abc', '\x1b[1m벽\x1b[22m', '벽'.normalize('NFD'), '👨‍👩‍👧', 'a · b…'];
  expect(texts.map(widthOf)).toEqual([3, 2, 2, 2, 6]);
  expect(clip('가나다라', 6)).toBe('가나…');
});

test('a row wraps between words, within its last column', () => {
  expect(wrapped('  no  gcc  install it with the package manager\nshort', 30).split('\n')).toEqual([
    '  no  gcc  install it with the',
    '           package manager',
    'short',
  ]);
});

test('a wrapped command still runs when it is pasted', () => {
  const lines = wrapped("  replay  judge 'my first solution.cpp' --cases t --time-limit 1000ms", 44).split('\n');
  expect(lines.map((line) => line.length <= 44)).toEqual([true, true]);
  const pasted = lines.join('\n').replace('replay  judge', 'printf "%s|"');
  expect(execaSync('sh', ['-c', pasted]).stdout).toBe('my first solution.cpp|--cases|t|--time-limit|1000ms|');
});

test('a path or a quoted value that no line holds is cut where a shell joins it again', () => {
  const [path, input] = ['/a-folder'.repeat(9), `n; a[n]; ${'1 <= n <= 5; '.repeat(5)}`];
  const text = wrapped(`judge a.py --cases ${path} --input '${input}'`, 40);
  expect(Math.max(...text.split('\n').map(widthOf))).toBeLessThanOrEqual(40);
  expect(execaSync('sh', ['-c', text.replace('judge', 'printf "%s|"')]).stdout).toBe(
    `a.py|--cases|${path}|--input|${input}|`,
  );
  expect(wrapped(`see ${path}`, 40)).toMatch(/^see(\s+[\w/-]{1,37}\/)+\s+[\w/-]{1,38}$/);
});
