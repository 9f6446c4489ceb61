# verdict: AC
# Two-dimensional prefix sums: O(NM + K).
import sys
from itertools import accumulate

read = sys.stdin.readline
n, m = map(int, read().split())
sums = [[0] * (m + 1)]
for _ in range(n):
    row = accumulate(map(int, read().split()), initial=0)
    sums.append([above + left for above, left in zip(sums[-1], row)])
for _ in range(int(read())):
    i, j, x, y = map(int, read().split())
    print(sums[x][y] - sums[i - 1][y] - sums[x][j - 1] + sums[i - 1][j - 1])
