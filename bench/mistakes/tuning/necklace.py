# A word's longest border, the length of the shortest word that it repeats whole, where its least rotation first
# starts, and the length of its longest palindrome.
# input: s; s in [a-z]; 1 <= |s| <= 1e5
s = input().strip()
n = len(s)

border = [0] * n
for i in range(1, n):
    k = border[i - 1]
    while k and s[i] != s[k]:
        k = border[k - 1]
        # mistake border-falls-to-zero: k = 0
    border[i] = k + (s[i] == s[k])
period = n - border[-1]
unit = period if n % period == 0 else n
# mistake twice-is-enough: unit = period if 2 * period <= n else n

twice = s + s
i, j, k = 0, 1, 0
while max(i, j, k) < n:
# mistake rotations-agree-for-64: while max(i, j, k) < n and k < 64:
    if twice[i + k] == twice[j + k]:
        k += 1
        continue
    if twice[i + k] > twice[j + k]:
        i += k + 1
    else:
        j += k + 1
    j += i == j
    k = 0
start = min(i, j)
# mistake tied-rotations-take-the-later: start = max(i, j) if k == n else min(i, j)

spaced = "^|" + "|".join(s) + "|$"
radius = [0] * len(spaced)
# mistake radii-in-bytes: radius = bytearray(len(spaced))
centre = reach = 0
for at in range(1, len(spaced) - 1):
    r = min(reach - at, radius[2 * centre - at]) if at < reach else 0
    while spaced[at - r - 1] == spaced[at + r + 1]:
        r += 1
    radius[at] = r
    if at + r > reach:
        centre, reach = at, at + r
print(border[-1], unit, start + 1, max(radius))
