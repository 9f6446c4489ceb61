# The squares and the Fibonacci numbers from l to r. Then, in base k, the digits of r and the trailing zeros of r!.
# input: l r k; 1 <= l <= r <= 9e17; 2 <= k <= 1e9
import math

low, high, base = map(int, input().split())


def squares(limit):
    return math.isqrt(limit)
    # mistake floating-root: return int(math.sqrt(limit))


def digits(value):
    return next(count for count in range(1, 64) if base**count > value)
    # mistake logarithm-with-epsilon: return int(math.log(value) / math.log(base) + 1e-14) + 1 if value >= base * base else 1 + (value >= base)


def factors(value):
    found = {}
    for prime in range(2, 31623):
    # mistake root-rounded-down: for prime in range(2, 31600):
        if prime * prime > value:
            break
        while value % prime == 0:
            found[prime] = found.get(prime, 0) + 1
            value //= prime
    if value > 1:
        found[value] = 1
    return list(found.items())
    # mistake room-for-eight-primes: return list(found.items())[:8]


def in_factorial(value, prime):
    return value and value // prime + in_factorial(value // prime, prime)


fibonacci = [1, 2]
while fibonacci[-1] < high:
    fibonacci.append(fibonacci[-1] + fibonacci[-2])
    # mistake binets-formula: fibonacci.append(round(((1 + 5**0.5) / 2) ** (len(fibonacci) + 2) / 5**0.5))
print(squares(high) - squares(low - 1), sum(low <= value <= high for value in fibonacci))
print(digits(high), min(in_factorial(high, prime) // power for prime, power in factors(base)))
