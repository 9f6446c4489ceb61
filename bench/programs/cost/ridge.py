# Slow along a slanted ridge, and slowest at one point of it.
x, y, z = map(int, input().split())
closeness = 1 / (1 + ((x + y - 1_150_000) / 90_000) ** 2 + ((x - y - 310_000) / 300_000) ** 2)
print(sum(step & z for step in range(int(1e6 * closeness))))
