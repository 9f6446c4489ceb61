# verdict: WA
# Answers as if there were no walls.
n, m = map(int, input().split())
print(n + m - 1)
