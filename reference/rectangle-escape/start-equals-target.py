# verdict: WA
# Looks for the target only after a move, so it misses a target that is the start.
import sys
from collections import deque
from itertools import accumulate


def main():
    read = sys.stdin.readline
    n, m = map(int, read().split())
    grid = [list(map(int, read().split())) for _ in range(n)]
    h, w, *places = map(int, read().split())
    sr, sc, fr, fc = (place - 1 for place in places)
    sums = [[0] * (m + 1)]
    for row in grid:
        sums.append([above + left for above, left in zip(sums[-1], accumulate(row, initial=0))])

    def fits(r, c):
        return sums[r + h][c + w] - sums[r][c + w] - sums[r + h][c] + sums[r][c] == 0

    seen = [[False] * m for _ in range(n)]
    seen[sr][sc] = True
    queue = deque([(sr, sc, 0)])
    while queue:
        r, c, moves = queue.popleft()
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr <= n - h and 0 <= nc <= m - w and not seen[nr][nc] and fits(nr, nc):
                if nr == fr and nc == fc:
                    return moves + 1
                seen[nr][nc] = True
                queue.append((nr, nc, moves + 1))
    return -1


print(main())
