# verdict: WA
# Sums everything from one corner to the other in reading order, and not the rectangle.
import sys
from itertools import accumulate

read = sys.stdin.readline
n, m = map(int, read().split())
sums = list(accumulate((int(value) for _ in range(n) for value in read().split()), initial=0))
for _ in range(int(read())):
    i, j, x, y = map(int, read().split())
    print(sums[(x - 1) * m + y] - sums[(i - 1) * m + j - 1])
