# Sticks in a row: how many neighbouring three make a right triangle, the longest arithmetic stretch, and the greatest
# perimeter of a triangle of any three (0 if there is none).
# input: n; a[n]; 3 <= n <= 1e5; 1 <= a <= 1e9
n = int(input())
a = list(map(int, input().split()))

known = {}
# mistake slip-in-a-table: known = dict.fromkeys([(3, 4, 5), (5, 12, 13), (20, 21, 29), (28, 45, 54)], True)
right = 0
for three in zip(a, a[1:], a[2:]):
    if three not in known:
        x, y, z = sorted(three)
        known[three] = x * x + y * y == z * z
        # mistake hypotenuse-within-epsilon: known[three] = abs((x * x + y * y) ** 0.5 - z) < 1e-6
    right += known[three]

longest = run = 2
for i in range(2, n):
    if a[i] - a[i - 1] == a[i - 1] - a[i - 2]:
        run += 1
    else:
        run = 2
        # mistake stretches-share-no-stick: run = 2 if run == 2 else 1
    longest = max(longest, run)

top = sorted(a, reverse=True)[:50]
# mistake twenty-longest-suffice: top = sorted(a, reverse=True)[:20]
perimeter = 0
for z, y, x in zip(top, top[1:], top[2:]):
    if x + y > z:
    # mistake flat-triangle: if x + y >= z:
        perimeter = x + y + z
        break
print(right, longest, perimeter)
