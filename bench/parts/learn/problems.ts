/** A problem with no description, and a solution with a planted bug. Every program is Python. */
export interface Planted {
  readonly name: string;
  /** Prints an input, with `r(low, high)` for a random integer. */
  readonly generator: string;
  /** Reads with `ints(count, low, high)` and `word(pattern)`, a line at a time. */
  readonly validator: string;
  /** Reads with `ints()` and `input()`. `BUG` is true in the wrong one. */
  readonly solution: string;
  /** A shortest valid input on which the two differ. */
  readonly smallest: string;
}

export const GENERATOR_START = `import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
`;

/** It gives no reason for a rejection, so that every limit has to be searched for. */
export const VALIDATOR_START = `import os, re, sys
sys.excepthook = lambda *_: os._exit(1)
lines = iter(sys.stdin.read().split('\\n'))
def ints(count, low, high):
    values = [int(token) for token in next(lines).split(' ')]
    assert len(values) == count and low <= min(values) and max(values) <= high
    return values
def word(pattern):
    return re.fullmatch(pattern, next(lines)).group()
`;
export const VALIDATOR_END = `\nassert list(lines) == ['']\n`;

export const SOLUTION_START = `ints = lambda: list(map(int, input().split()))\n`;

export const PLANTED: readonly Planted[] = [
  {
    name: 'best segment, in many tests: an empty segment counts',
    generator: `t = r(5, 10); print(t)
for _ in range(t):
    n = r(2, 12); print(n); print(*[r(-100, 60) for _ in range(n)])`,
    validator: `total = 0
for _ in range(ints(1, 1, 10**4)[0]):
    n, = ints(1, 1, 2 * 10**5); ints(n, -10**9, 10**9); total += n
assert total <= 2 * 10**5`,
    solution: `for _ in range(ints()[0]):
    input(); a = ints(); best = 0 if BUG else a[0]; run = 0
    for x in a:
        run = max(run, 0) + x; best = max(best, run)
    print(best)`,
    smallest: '1\n1\n-1\n',
  },
  {
    name: 'range maximum: the last element is left out',
    generator: `n, q = r(8, 20), r(5, 10); print(n, q); print(*[r(1, 1000) for _ in range(n)])
for _ in range(q):
    l = r(1, n); print(l, r(l, n))`,
    validator: `n, q = ints(2, 1, 10**5); ints(n, 1, 10**9)
for _ in range(q):
    l, r = ints(2, 1, n); assert l <= r`,
    solution: `n, q = ints(); a = ints()
for _ in range(q):
    l, r = ints(); print(max(a[l - 1:max(l, r - BUG)]))`,
    smallest: '2 1\n1 2\n1 2\n',
  },
  {
    name: "a tree's diameter: the depth of vertex 1 instead",
    generator: `n = r(8, 20); print(n)
for v in range(2, n + 1): print(*random.sample([r(1, v - 1), v], 2))`,
    validator: `n, = ints(1, 2, 10**5); up = list(range(n + 1))
def root(v):
    while up[v] != v: up[v] = up[up[v]]; v = up[v]
    return v
for _ in range(n - 1):
    u, v = map(root, ints(2, 1, n)); assert u != v; up[v] = u`,
    solution: `n, = ints(); near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = ints(); near[u].append(v); near[v].append(u)
def far(start):
    depth = {start: 0}; order = [start]
    for u in order:
        for v in near[u]:
            if v not in depth: depth[v] = depth[u] + 1; order.append(v)
    return order[-1], depth[order[-1]]
print(far(1 if BUG else far(1)[0])[1])`,
    smallest: '3\n1 2\n1 3\n',
  },
  {
    name: 'islands in a grid: diagonal cells join',
    generator: `n, m = r(4, 9), r(4, 9); print(n, m)
for _ in range(n): print(''.join(random.choice('..#') for _ in range(m)))`,
    validator: `n, m = ints(2, 1, 500)
for _ in range(n): word('[.#]{%d}' % m)`,
    solution: `n, m = ints(); land = {(i, j) for i in range(n) for j, c in enumerate(input()) if c == '#'}; count = 0
while land:
    count += 1; todo = [land.pop()]
    for i, j in todo:
        for cell in [(i + a, j + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if BUG or a * b == 0]:
            if cell in land: land.remove(cell); todo.append(cell)
print(count)`,
    smallest: '2 2\n#.\n.#\n',
  },
  {
    name: 'shortest path: edges go one way only',
    generator: `n = r(6, 10); edges = {(r(1, v - 1), v) for v in range(2, n + 1)}
edges |= {tuple(sorted(random.sample(range(1, n + 1), 2))) for _ in range(r(0, 6))}
print(n, len(edges))
for edge in sorted(edges): print(*random.sample(edge, 2), r(1, 100))`,
    validator: `n, m = ints(2, 1, 10**5); assert n >= 2; seen = set()
for _ in range(m):
    u, v, w = ints(3, 1, 10**6); assert u != v and max(u, v) <= n and (v, u) not in seen and (u, v) not in seen
    seen.add((u, v))`,
    solution: `n, m = ints(); edges = [ints() for _ in range(m)]; best = {1: 0}
if not BUG: edges += [(v, u, w) for u, v, w in edges]
changed = True
while changed:
    changed = False
    for u, v, w in edges:
        if u in best and best[u] + w < best.get(v, 10**18): best[v] = best[u] + w; changed = True
print(best.get(n, -1))`,
    smallest: '2 1\n2 1 1\n',
  },
  {
    name: "a permutation's order: the longest cycle instead",
    generator: 'n = r(10, 25); print(n); print(*random.sample(range(1, n + 1), n))',
    validator: 'n, = ints(1, 1, 10**5); assert len(set(ints(n, 1, n))) == n',
    solution: `import math
n, = ints(); p = [0] + ints(); order = 1
for v in range(1, n + 1):
    size = 0
    while p[v]: p[v], v, size = 0, p[v], size + 1
    if size: order = max(order, size) if BUG else order * size // math.gcd(order, size)
print(order % 998244353)`,
    smallest: '5\n2 1 4 5 3\n',
  },
  {
    name: 'set and sum: a change adds instead',
    generator: `n, q = r(5, 12), r(8, 15); print(n, q); print(*[r(1, 50) for _ in range(n)])
for _ in range(q):
    l = r(1, n); print(*random.choice([(1, l, r(1, 50)), (2, l, r(l, n))]))`,
    validator: `n, q = ints(2, 1, 10**5); ints(n, 1, 10**6)
for _ in range(q):
    kind, l, x = ints(3, 1, 10**6); assert l <= n and (kind == 1 or kind == 2 and l <= x <= n)`,
    solution: `n, q = ints(); a = [0] + ints()
for _ in range(q):
    kind, l, x = ints()
    if kind == 1: a[l] = x + BUG * a[l]
    else: print(sum(a[l:x + 1]))`,
    smallest: '1 2\n1\n1 1 1\n2 1 1\n',
  },
  {
    name: 'counting a pattern: overlaps are missed',
    generator: `for size in r(15, 40), r(2, 3): print(''.join(random.choice('ab') for _ in range(size)))`,
    validator: `s = word('[a-z]{1,100000}'); assert len(word('[a-z]+')) <= len(s)`,
    solution: `s, t = input(), input()
print(s.count(t) if BUG else sum(s.startswith(t, i) for i in range(len(s))))`,
    smallest: 'aaa\naa\n',
  },
  {
    name: 'pairs with a sum, in a sorted list: an element pairs with itself',
    generator: `n = r(8, 20); print(n, r(20, 120)); print(*sorted(random.sample(range(1, 100), n)))`,
    validator: `n, k = ints(2, 1, 10**9); assert 2 <= n <= 10**5
a = ints(n, 1, 10**9); assert all(x < y for x, y in zip(a, a[1:]))`,
    solution: `n, k = ints(); a = set(ints())
print(sum(k - x in a and x < k - x + BUG for x in a))`,
    smallest: '2 2\n1 2\n',
  },
  {
    name: 'greatest common divisors, until 0 0: one step of Euclid only',
    generator: `for _ in range(r(5, 15)): print(r(1, 1000), r(1, 1000))
print(0, 0)`,
    validator: `count = 0
while True:
    a, b = ints(2, 0, 10**9)
    if a == b == 0: break
    count += 1; assert a and b
assert 1 <= count <= 1000`,
    solution: `import math
for a, b in iter(ints, [0, 0]): print((max(a, b) % min(a, b) or min(a, b)) if BUG else math.gcd(a, b))`,
    smallest: '3 5\n0 0\n',
  },
  {
    name: 'most meetings: sorted by their start',
    generator: `n = r(8, 20); print(n)
for _ in range(n):
    l = r(0, 80); print(l, l + r(1, 30))`,
    validator: `for _ in range(ints(1, 1, 10**5)[0]):
    l, r = ints(2, 0, 10**9); assert l < r`,
    solution: `free = count = 0
for l, r in sorted((ints() for _ in range(ints()[0])), key=lambda each: each if BUG else each[1]):
    if l >= free: free = r; count += 1
print(count)`,
    smallest: '3\n0 3\n1 2\n2 3\n',
  },
  {
    name: 'a maze with one S: the last row is never entered',
    generator: `n, m = r(4, 8), r(4, 8); cells = [random.choice('...#') for _ in range(n * m)]; cells[r(0, n * m - 1)] = 'S'
print(n, m)
for i in range(n): print(''.join(cells[i * m:i * m + m]))`,
    validator: `n, m = ints(2, 2, 300)
assert sum(word('[.#S]{%d}' % m).count('S') for _ in range(n)) == 1`,
    solution: `n, m = ints(); cells = {(i, j): c for i in range(n) for j, c in enumerate(input())}
todo = [cell for cell in cells if cells[cell] == 'S']
for i, j in todo:
    for cell in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
        if cells.get(cell) == '.' and cell[0] < n - BUG: cells[cell] = 'S'; todo.append(cell)
print(len(todo))`,
    smallest: '2 2\nS.\n..\n',
  },
];
