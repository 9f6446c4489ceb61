import random
import sys

random.seed(sys.argv[1])
n = random.randint(5, 20)
print(n)
print(*(random.randint(-50, 50) for _ in range(n)))
