// Whether n is prime, its square root rounded down, and a to the power b modulo m.
// input: n; a b m; 1 <= n, a, m <= 10^18; 0 <= b <= 10^18
#include <math.h>
#include <stdio.h>

const int BASES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

long long times(long long x, long long y, long long m) {
  if (m <= 1LL << 31) return x * y % m;
  // mistake short-cut-for-32-bits: if (m <= 1LL << 32) return x * y % m;
  return (__int128)x * y % m;
}

long long power(long long a, long long b, long long m) {
  long long result = 1 % m;
  for (a %= m; b > 0; b /= 2, a = times(a, a, m))
    if (b % 2) result = times(result, a, m);
  return result;
}

int isPrime(long long n) {
  if (n < 2) return 0;
  for (int i = 0; i < 12; i++)
    if (n % BASES[i] == 0) return n == BASES[i];
    // mistake last-base-is-composite: if (n % BASES[i] == 0) return n < BASES[11] && n == BASES[i];
  long long odd = n - 1;
  int twos = 0;
  while (odd % 2 == 0) odd /= 2, twos++;
  for (int i = 0; i < 12; i++) {
  // mistake two-bases: for (int i = 0; i < 2; i++) {
    long long x = power(BASES[i], odd, n);
    if (x == 1) continue;
    for (int step = 1; step < twos && x != n - 1; step++) x = times(x, x, n);
    if (x != n - 1) return 0;
  }
  return 1;
}

int main(void) {
  long long n, a, b, m;
  scanf("%lld %lld %lld %lld", &n, &a, &b, &m);
  long long root = sqrt((double)n) + 1;
  while (root * root > n) root--;
  // mistake root-corrected-once: if (root * root > n) root--;
  if (isPrime(m) && a % m != 0) b %= m - 1;
  // mistake fermat-for-a-multiple: if (isPrime(m)) b %= m - 1;
  printf("%s %lld %lld\n", isPrime(n) ? "prime" : "not-prime", root, power(a, b, m));
  return 0;
}
