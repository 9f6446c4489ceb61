# Quadratic only on keys that collide in CPython's table, where no step is counted.
input()
seen = {}
for x in map(int, input().split()):
    seen[x] = seen.get(x, 0) + 1
print(len(seen))
