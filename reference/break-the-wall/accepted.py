# verdict: AC
# Breadth-first search over (row, column, wall used): O(NM).
import sys
from collections import deque


def search(n, m, grid):
    seen = [[[False] * m for _ in range(n)] for _ in range(2)]
    seen[0][0][0] = True
    queue = deque([(0, 0, 0, 1)])
    while queue:
        r, c, used, length = queue.popleft()
        if r == n - 1 and c == m - 1:
            return length
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr < n and 0 <= nc < m:
                walls = used + (grid[nr][nc] == "1")
                if walls <= 1 and not seen[walls][nr][nc]:
                    seen[walls][nr][nc] = True
                    queue.append((nr, nc, walls, length + 1))
    return -1


n, m = map(int, sys.stdin.readline().split())
grid = [sys.stdin.readline().strip() for _ in range(n)]
print(search(n, m, grid))
