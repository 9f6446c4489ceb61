# verdict: TLE
# Scans the whole rectangle at every place: O(NMHW), or n^4 in the side length.
import sys
from collections import deque


def main():
    read = sys.stdin.readline
    n, m = map(int, read().split())
    grid = [list(map(int, read().split())) for _ in range(n)]
    h, w, *places = map(int, read().split())
    sr, sc, fr, fc = (place - 1 for place in places)

    def fits(r, c):
        for i in range(r, r + h):
            for j in range(c, c + w):
                if grid[i][j] == 1:
                    return False
        return True

    seen = [[False] * m for _ in range(n)]
    seen[sr][sc] = True
    queue = deque([(sr, sc, 0)])
    while queue:
        r, c, moves = queue.popleft()
        if r == fr and c == fc:
            return moves
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr <= n - h and 0 <= nc <= m - w and not seen[nr][nc] and fits(nr, nc):
                seen[nr][nc] = True
                queue.append((nr, nc, moves + 1))
    return -1


print(main())
