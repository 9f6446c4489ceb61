import { createRng, defineFormat, int, NotationError, parseInput, position, string } from 'local-judge/format';
import { describe, expect, test } from 'vitest';
import { parseNotation } from '../../src/input/notation/parse.ts';
import { printNotation } from '../../src/input/notation/print.ts';
import { queries } from './formats.ts';
import { lines } from './lines.ts';

const withoutPlaces = (text: string) =>
  JSON.stringify(parseNotation(text), (key, value) => (key === 'at' ? undefined : value));

test.each(Object.entries(lines))(
  '%s allows one input, refuses another, and prints as it was read',
  (_, [text, valid, invalid]) => {
    const format = parseInput(text);
    expect(format.validate(`${valid}\n`)).toBeUndefined();
    expect(format.validate(`${invalid}\n`)).toBeDefined();
    expect(withoutPlaces(printNotation(parseNotation(text)))).toBe(withoutPlaces(text));
  },
);

test.each([
  ['1 ≤ n ≤ 2·10^5', '1 <= n <= 2*10^5'],
  ['−10⁹ ⩽ aᵢ ⩽ 2×10⁹', '-10^9 <= a[i] <= 2*10^9'],
  ['1 <= n <= 200,000, 1 <= m <= 1 000 000.', '1 <= n <= 2e5; 1 <= m <= 1e6'],
  ['$1 \\le a_{i,j} \\leq 2 \\cdot 10^{5}$', '1 <= a[i][j] <= 2*10^5'],
  ['1 ≤ k ≤ n, 0 ≤ a[i] < 2.5e3', '1 <= k <= n; 0 <= a[i] < 2500'],
  ['1 ≤ u_i, v_i ≤ n, u_i ≠ v_i', '1 <= u[i], v[i] <= n; u[i] != v[i]'],
  ['0 <= m <= n(n-1)/2 and Σn ≤ 2n', '0 <= m <= n*(n-1)/2; sum(n) <= 2*n'],
  ['N (1 ≤ N ≤ 50)\r\nA_1 A_2 ... A_N # heights', 'N; 1 <= N <= 50; A[N]'],
  ['g[h][w] in ".#"; t[i] in [ab]', 'g[h][w]; g in [.#]; t in [ab]'],
  ['a_{i-1} < a_i; x ∉ S', 'a[i-1] < a[i]; x not in S'],
  ['s ∈ [a-z]{1,10}', 's in [a-z]; 1 <= |s| <= 10'],
])('%s is taken as pasted', (pasted, plain) => {
  expect(printNotation(parseNotation(pasted))).toBe(plain);
});

test('a mistake is shown with a caret and a cure', () => {
  expect(() => parseInput('n; a[n]\n1 <= n <= 9; 1 <= b <= 9')).toThrow(
    ['the layout has no b', '  1 <= n <= 9; 1 <= b <= 9', '                    ^', 'the names are n, a'].join('\n'),
  );
});

test.each([
  ['n; ^a[n]; 1 <= n <= 9', 'a has no limits'],
  ['^n; a[n]; 1 <= n; 1 <= a <= 9', 'n has no upper limit'],
  ['^s; s in [a-z]', '|s| has no upper limit'],
  ['n m; g[n][m]; 1 <= n, m, g <= 9; sum(^g[i]) <= 20', 'sum() cannot be taken over one row of a grid'],
  ['a[^n]; n; 1 <= n, a <= 9', 'n has not been read at this point'],
  ['n; a^[n; 1 <= n <= 9', 'this [ is never closed'],
  ['n m; m ^* l r', '* is out of place'],
  ['n; ^string s; 1 <= n <= 9', 'string is taken for a name'],
  ['n ^n', 'n is declared twice'],
  ['^n; 5 <= n <= 3', 'no value of n meets its limits'],
  ['x; 0 <= x <= ^1.5', 'x is an integer, but its limit is not'],
  ['n m; 1 <= n, m <= 9; ^nm <= 9', 'the layout has no nm'],
  ['n; ^tre(n)', 'tre() means nothing here (did you mean "tree"?)'],
  ['n m; graph(n, m, ^conected)', 'a graph cannot be conected (did you mean "connected"?)'],
  ['q; q * (^push x | "pop")', 'each kind of operation starts with its own word'],
  ['s; s in [a-z]; 1 <= ^s <= 9', 's is a string, not a number'],
  ['^s n; s in [a-z ]; 1 <= |s|, n <= 9', 's may hold spaces, so nothing can follow it on its line'],
  ['n; n * (x y); n * (z w); ^x < z', 'x and z are never known together'],
  ['x; x in ^[1, 100]', 'square brackets hold letters'],
  ['n; 1 <= n <=^', 'a value is missing here'],
  ['^1 <= n <= 9', 'the layout is missing'],
  ['^S; 1 ≤ |S| ≤ 100', 'S has a length, but no alphabet'],
  ['n; ^s; 1 <= n <= 9; s in {0,1}; |s| = n', 's has a length, but no alphabet'],
  ['n; a[n]; 1 <= n, a <= 9; ^a_i != a_j', 'a limit cannot compare two elements'],
  ['N; A[N]; A_1 < A_2 < ^... < A_N', 'a limit cannot spell out a list'],
  ['t; t * (n); The ^sum of n over all test cases does not exceed 9', 'a sentence cannot be read'],
  ['n; 1≤n≤2⋅^105', '105 may be a power that was flattened in copying'],
])('%s: %s', (marked, problem) => {
  const expected = expect.objectContaining({ problem, at: marked.indexOf('^'), exitStatus: 2 });
  expect(() => parseInput(marked.replace('^', ''))).toThrow(expected);
});

test.each([
  ['n; a[n]; 1 <= n, a <= 9; distinct(a)  # a_i != a_j', '2\n1 2'],
  ['x; decimal(x, 2); 1 <= |x| <= 5', '-1.25'],
  ['a b; |a| <= |b|; |a|, |b| <= 100', '-3 4'],
])('%s is no mistake', (text, input) => {
  expect(parseInput(text).validate(`${input}\n`)).toBeUndefined();
});

test('a damaged description compiles, or is refused as a mistake', () => {
  const rng = createRng('damage');
  const texts = Object.values(lines).map(([text]) => text.split(/(?<=\W)|(?=\W)/));
  let compiled = 0;
  for (let round = 0; round < 800; round++) {
    const pieces = [...rng.pick(texts)];
    pieces.splice(rng.int(0, pieces.length), rng.int(0, 2), ...(rng.chance(0.7) ? [rng.pick(rng.pick(texts))] : []));
    try {
      parseInput(pieces.join(''));
      compiled++;
    } catch (error) {
      expect(error, pieces.join('')).toBeInstanceOf(NotationError);
    }
  }
  expect(compiled).toBeGreaterThan(50);
});

test('limits that multiply beyond any machine still give a full-size input', () => {
  const format = parseInput('t; t * (n; a[n]); 1 <= t <= 1e4; 1 <= n <= 1e5; 1 <= a <= 1e9');
  const value = format.random(createRng('1'), 1e5, { lengths: 'max' });
  expect(format.reached(value)).toEqual(expect.arrayContaining(['t = 1e4', 'n = 1e5']));
  expect(format.print(value).length).toBeLessThan(12e6);
});

test('hints also come in a row, and an edit aims at a comparison', () => {
  const format = parseInput('n; a[n]; 1 <= n <= 9; 1 <= a <= 1e9');
  const [rng, start] = [createRng('1'), format.parse('4\n5 970 5 5\n')];
  const edits = (hints, miss?) =>
    Array.from({ length: 40 }, () => format.print(format.mutate(start, rng, 9, hints, miss) ?? start));
  expect(edits(['7', '13', '42']).join()).toContain('7 13 42');
  expect(edits([], [970, 1000])).toContain('4\n5 1000 5 5\n');
  expect(edits([], [4, 7]).some((text) => text.startsWith('7\n'))).toBe(true);
});

test('a hint finds its way into values, and a letter code into a string', () => {
  const format = parseInput('n; a[n]; s; 1 <= n <= 5; 1 <= a <= 1e18; s in [a-z]; 1 <= |s| <= 9');
  const [rng, start] = [createRng('1'), format.parse('3\n1 1 1\naaa\n')];
  const texts = Array.from({ length: 200 }, () =>
    format.print(format.mutate(start, rng, 5, [987654321987654321n, 'magic', 122]) ?? start),
  );
  for (const part of ['987654321987654321', '321 122', 'magic', 'z'])
    expect(
      texts.some((text) => text.includes(part)),
      part,
    ).toBe(true);
});

describe('narrowing', () => {
  const tests = defineFormat((input) =>
    input.line({ t: int(1, 100) }).repeat(
      'tests',
      't',
      (each) =>
        each
          .line({ n: int(1, 1000), k: position('n') })
          .array('a', 'n', int(-99, 99))
          .line({ s: string('a-z', 'n') }),
      { maxSum: { n: 1000 } },
    ),
  );

  test.each([
    [tests, 'n <= 3; t = 1', '1\n3 1\n1 1 1\nabc', '1\n4 1\n1 1 1 1\nabcd'],
    [tests, 'sum(n) <= 2', '2\n1 1\n5\na\n1 1\n5\na', '2\n1 1\n5\na\n2 1\n5 5\naa'],
    [tests, 'k = n; a >= 0; increasing(a); n <= 50', '1\n2 2\n0 1\nab', '1\n2 2\n1 1\nab'],
    [tests, 's in [ab]; a in {1, 2}', '1\n2 2\n2 1\nab', '1\n2 2\n2 1\nac'],
    [queries, 'op in {2}; l = r', '2 1\n0 0\n2 2 2', '2 1\n0 0\n1 2 2'],
    [
      parseInput('n; tree(n, u v w); 2 <= n <= 1e5; 1 <= w <= 9'),
      'w = 1; n <= 50; v = u + 1',
      '3\n2 3 1\n1 2 1',
      '3\n1 3 1\n1 2 1',
    ],
  ])('%#', (whole, limits, valid, invalid) => {
    const format = whole.narrow(limits);
    expect([whole.validate(`${invalid}\n`), format.validate(`${valid}\n`)]).toEqual([undefined, undefined]);
    expect(format.validate(`${invalid}\n`)).toBeDefined();
    for (const goal of format.goals()) {
      const value = format.reach(goal, createRng('1'), format.maxSize) as never;
      expect([whole.check(value), format.check(value)]).toEqual([undefined, undefined]);
      expect(format.reached(value)).toContain(goal.name);
    }
  });

  test('a limit on a name that the layout lacks is a mistake', () => {
    expect(() => tests.narrow('m <= 3')).toThrow('the layout has no m\n  m <= 3\n  ^\nthe names are t, n, k, a, s');
  });
});
