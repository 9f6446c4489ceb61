# Quadratic in list.insert.
input()
turned = []
for x in map(int, input().split()):
    turned.insert(0, x)
print(turned[0])
