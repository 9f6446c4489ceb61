// An array under three operations: add x to a range, print the maximum of a range, and set one element.
// input: n q; a[n]; q * (1 l r x | 2 l r | 3 p x); 1 <= n, q <= 5e4; |a| <= 1e9; |x| <= 1e9; 1 <= l <= r <= n; 1 <= p <= n
#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>
using namespace std;

const int BLOCK = 224;

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  vector<long long> a(n), pending(n / BLOCK + 1), top(n / BLOCK + 1);
  for (auto &value : a) scanf("%lld", &value);
  auto rebuild = [&](int block) {
    int from = block * BLOCK, to = min(n, from + BLOCK);
    // mistake last-of-a-block: int from = block * BLOCK, to = min(n, from + BLOCK - 1);
    top[block] = *max_element(a.begin() + from, a.begin() + to);
  };
  for (int block = 0; block * BLOCK < n; block++) rebuild(block);
  while (q--) {
    int kind, l, r;
    long long x;
    scanf("%d %d", &kind, &l), l--;
    if (kind == 1) {
      scanf("%d %lld", &r, &x);
      for (int i = l; i < r;) {
        bool whole = i % BLOCK == 0 && i + BLOCK <= r;
        // mistake one-short-of-a-block: bool whole = i % BLOCK == 0 && i + BLOCK - 1 <= r;
        if (whole) pending[i / BLOCK] += x, i += BLOCK;
        else a[i++] += x;
      }
      rebuild(l / BLOCK), rebuild((r - 1) / BLOCK);
    } else if (kind == 2) {
      scanf("%d", &r);
      long long best = LLONG_MIN;
      // mistake shallow-minus-infinity: long long best = -1e11;
      for (int i = l; i < r;) {
        bool whole = i % BLOCK == 0 && i + BLOCK <= r;
        best = max(best, (whole ? top[i / BLOCK] : a[i]) + pending[i / BLOCK]);
        i += whole ? BLOCK : 1;
      }
      printf("%lld\n", best);
    } else {
      scanf("%lld", &x);
      if (a[l] + pending[l / BLOCK] == x) continue;
      // mistake unchanged-before-pending: if (a[l] == x) continue;
      a[l] = x - pending[l / BLOCK];
      rebuild(l / BLOCK);
      // mistake maximum-never-falls: top[l / BLOCK] = max(top[l / BLOCK], a[l]);
    }
  }
  return 0;
}
