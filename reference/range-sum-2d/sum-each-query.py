# verdict: TLE
# Adds up each query afresh: O(KNM).
import sys

read = sys.stdin.readline
n, m = map(int, read().split())
table = [list(map(int, read().split())) for _ in range(n)]
for _ in range(int(read())):
    i, j, x, y = map(int, read().split())
    total = 0
    for r in range(i - 1, x):
        for c in range(j - 1, y):
            total += table[r][c]
    print(total)
