// A cache of c keys that drops the one least recently used: put, get and erase. Each get prints a value or "miss".
// input: c q; q * (1 k v | 2 k | 3 k); 1 <= c, q <= 1e5; 0 <= k <= 10^18; -1e9 <= v <= 1e9
#include <cstdio>
#include <map>
using namespace std;

using Key = long long;
// mistake keys-as-doubles: using Key = double;
map<Key, int> value, used;
map<int, Key> byAge;

void touch(Key key, int now) {
  byAge.erase(used[key]);
  byAge[used[key] = now] = key;
}

void drop(Key key) {
  byAge.erase(used[key]);
  used.erase(key), value.erase(key);
}

int main() {
  size_t capacity;
  int q;
  scanf("%zu %d", &capacity, &q);
  for (int now = 1; now <= q; now++) {
    int kind, v;
    long long key;
    scanf("%d %lld", &kind, &key);
    bool held = value.count(key);
    if (kind == 1) {
      scanf("%d", &v);
      // mistake same-value-stays-old: scanf("%d", &v); if (held && value[key] == v) continue;
      if (!held && value.size() == capacity) drop(byAge.begin()->second);
      // mistake overwrite-evicts: if (value.size() == capacity) drop(byAge.begin()->second);
      value[key] = v;
      touch(key, now);
    } else if (kind == 2) {
      if (held) printf("%d\n", value[key]), touch(key, now);
      // mistake minus-one-is-a-miss: if (held && value[key] != -1) printf("%d\n", value[key]), touch(key, now);
      else puts("miss");
    } else if (held) {
      drop(key);
      // mistake erase-leaves-its-age: used.erase(key), value.erase(key);
    }
  }
}
