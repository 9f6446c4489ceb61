# verdict: TLE
# Paints the H x W places that each wall rules out: O(walls * HW), or n^4 in the side length.
import sys
from collections import deque


def main():
    read = sys.stdin.readline
    n, m = map(int, read().split())
    grid = [list(map(int, read().split())) for _ in range(n)]
    h, w, *places = map(int, read().split())
    sr, sc, fr, fc = (place - 1 for place in places)
    blocked = [[False] * m for _ in range(n)]
    for r in range(n):
        for c in range(m):
            if grid[r][c] == 1:
                for i in range(max(0, r - h + 1), r + 1):
                    for j in range(max(0, c - w + 1), c + 1):
                        blocked[i][j] = True

    seen = [[False] * m for _ in range(n)]
    seen[sr][sc] = True
    queue = deque([(sr, sc, 0)])
    while queue:
        r, c, moves = queue.popleft()
        if r == fr and c == fc:
            return moves
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr <= n - h and 0 <= nc <= m - w and not seen[nr][nc] and not blocked[nr][nc]:
                seen[nr][nc] = True
                queue.append((nr, nc, moves + 1))
    return -1


print(main())
