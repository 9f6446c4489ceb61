import sys

first, second = sys.stdin.read().splitlines()
n, a = int(first), list(map(int, second.split(" ")))
assert 1 <= n <= 200_000 and len(a) == n
assert all(abs(x) <= 10**9 for x in a)
