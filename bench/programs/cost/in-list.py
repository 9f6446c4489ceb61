# Quadratic in `in`.
input()
seen = []
for x in map(int, input().split()):
    if x not in seen:
        seen.append(x)
print(len(seen))
