# verdict: TLE
# Scans only the edge that a move uncovers: O(NM(H+W)), or n^3 in the side length.
import sys
from collections import deque


def main():
    read = sys.stdin.readline
    n, m = map(int, read().split())
    grid = [list(map(int, read().split())) for _ in range(n)]
    h, w, *places = map(int, read().split())
    sr, sc, fr, fc = (place - 1 for place in places)

    def edge_is_free(r, c, nr, nc):
        if nr != r:
            row = nr + h - 1 if nr > r else nr
            return all(grid[row][j] == 0 for j in range(nc, nc + w))
        column = nc + w - 1 if nc > c else nc
        return all(grid[i][column] == 0 for i in range(nr, nr + h))

    seen = [[False] * m for _ in range(n)]
    seen[sr][sc] = True
    queue = deque([(sr, sc, 0)])
    while queue:
        r, c, moves = queue.popleft()
        if r == fr and c == fc:
            return moves
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr <= n - h and 0 <= nc <= m - w and edge_is_free(r, c, nr, nc) and not seen[nr][nc]:
                seen[nr][nc] = True
                queue.append((nr, nc, moves + 1))
    return -1


print(main())
