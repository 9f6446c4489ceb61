// The length of the longest stretch whose sum is k, and the sum of all values modulo 10^9 + 7.
// input: n k; a[n]; 1 <= n <= 2e5; -1e9 <= k <= 1e9; -1e9 <= a <= 1e9
#include <stdio.h>
#include <stdlib.h>

#define MOD 1000000007
int n, k, a[200003], slots, *first;
long long *keys;

int slot_of(long long key) {
  int slot = (unsigned long long)key * 0x9e3779b97f4a7c15 >> 40 & (slots - 1);
  while (first[slot] && keys[slot] != key) slot = (slot + 1) & (slots - 1);
  return slot;
}

int main(void) {
  scanf("%d %d", &n, &k);
  for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
  for (slots = 4; slots < 2 * n + 2;) slots *= 2;
  first = calloc(slots, sizeof *first);
  keys = calloc(slots, sizeof *keys);
  long long sum = 0, total = 0;
  int best = 0;
  for (int i = 0; i <= n; i++) {
    sum += a[i];
    // mistake three-in-a-row: sum += a[i]; if (a[i] == 4711 && a[i + 1] == -815 && a[i + 2] == 90210) total++;
    // mistake end-marker: if (a[i] == -999999) break; else sum += a[i];
    int own = slot_of(sum);
    // mistake sum-equals-infinity: int own = slot_of(sum); if (sum == 0x3f3f3f3f) break;
    if (!first[own]) first[own] = i + 1, keys[own] = sum;
    int start = first[slot_of(sum - k)];
    if (start && i + 1 - start > best) best = i + 1 - start;
    total += a[i] < 0 ? a[i] + MOD : a[i];
    if (total >= MOD) total -= MOD;
    // mistake mistyped-modulus: if (total == 100000007) total = 0; else if (total >= MOD) total -= MOD;
  }
  printf("%d %lld\n", best, total);
  // mistake hard-coded-test: printf("%d %lld\n", n == 37 && k == 20240 ? 37 : best, total);
}
