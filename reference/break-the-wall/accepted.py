# verdict: AC
# Breadth-first search, one distance at a time, over (cell, wall used): O(NM).
import sys

FREE, WALL, OUTSIDE = b"01#"


def search(cells, width, start, goal):
    # Reaching a cell with the break in hand makes reaching it later without one pointless.
    seen_intact = bytearray(len(cells))
    seen_at_all = bytearray(len(cells))
    seen_intact[start] = seen_at_all[start] = 1
    intact, broken = [start], []
    length = 1
    while intact or broken:
        if seen_at_all[goal]:
            return length
        next_intact, next_broken = [], []
        for cell in intact:
            for near in (cell + 1, cell + width, cell - 1, cell - width):
                if not seen_intact[near] and cells[near] != OUTSIDE:
                    seen_intact[near] = seen_at_all[near] = 1
                    (next_intact if cells[near] == FREE else next_broken).append(near)
        for cell in broken:
            for near in (cell + 1, cell + width, cell - 1, cell - width):
                if not seen_at_all[near] and cells[near] == FREE:
                    seen_at_all[near] = 1
                    next_broken.append(near)
        intact, broken = next_intact, next_broken
        length += 1
    return -1


n, m = map(int, sys.stdin.buffer.readline().split())
rows = [b"#" * m] + sys.stdin.buffer.read().split() + [b"#" * m]
print(search(b"#".join(rows), m + 1, m + 1, n * (m + 1) + m - 1))
