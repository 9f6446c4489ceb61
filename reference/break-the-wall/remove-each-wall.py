# verdict: TLE
# Removes each wall in turn and searches again: O((NM)^2), or n^4 in the side length.
import sys
from collections import deque


def search(n, m, grid, removed):
    seen = [[False] * m for _ in range(n)]
    seen[0][0] = True
    queue = deque([(0, 0, 1)])
    while queue:
        r, c, length = queue.popleft()
        if r == n - 1 and c == m - 1:
            return length
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr < n and 0 <= nc < m:
                if not seen[nr][nc] and (grid[nr][nc] == "0" or (nr, nc) == removed):
                    seen[nr][nc] = True
                    queue.append((nr, nc, length + 1))
    return -1


n, m = map(int, sys.stdin.readline().split())
grid = [sys.stdin.readline().strip() for _ in range(n)]
walls = [(r, c) for r in range(n) for c in range(m) if grid[r][c] == "1"]
lengths = (search(n, m, grid, removed) for removed in [None] + walls)
print(min((length for length in lengths if length > 0), default=-1))
