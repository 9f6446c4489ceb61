# verdict: WA
# Joins a search from each end at the best wall, and forgets the walk that breaks none.
import sys
from collections import deque


def lengths_from(row, column):
    """Walks end at the first wall that they enter."""
    length = [[0] * m for _ in range(n)]
    length[row][column] = 1
    queue = deque([(row, column)])
    while queue:
        r, c = queue.popleft()
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr < n and 0 <= nc < m and not length[nr][nc]:
                length[nr][nc] = length[r][c] + 1
                if grid[nr][nc] == "0":
                    queue.append((nr, nc))
    return length


n, m = map(int, sys.stdin.readline().split())
grid = [sys.stdin.readline().strip() for _ in range(n)]
there, back = lengths_from(0, 0), lengths_from(n - 1, m - 1)
walls = ((r, c) for r in range(n) for c in range(m) if grid[r][c] == "1")
print(min((there[r][c] + back[r][c] - 1 for r, c in walls if there[r][c] and back[r][c]), default=-1))
