// A tree's diameter, how many pairs are that far apart, its leaves, and its centre (the lowest number in a tie).
// input: n; tree(n, u v w); 3 <= n <= 1e5; 1 <= w <= 1e9
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int N = 100001;
vector<pair<int, int>> edges[N];
vector<int> order;
int n, parent[N];
int degree[N];
// mistake degree-in-a-byte: unsigned char degree[N];

vector<long long> distancesFrom(int root) {
  vector<long long> far(n + 1);
  order = {root}, parent[root] = 0;
  for (size_t at = 0; at < order.size(); at++) {
    int u = order[at];
    for (auto [v, w] : edges[u])
      if (v != parent[u]) parent[v] = u, far[v] = far[u] + w, order.push_back(v);
  }
  return far;
}

int farthest(const vector<long long> &far) { return max_element(far.begin(), far.end()) - far.begin(); }

int main() {
  scanf("%d", &n);
  for (int i = 1; i < n; i++) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    edges[u].push_back({v, w}), edges[v].push_back({u, w});
    degree[u]++, degree[v]++;
  }
  auto depth = distancesFrom(1);
  vector<long long> down(n + 1), ways(n + 1, 1);
  long long diameter = 0;
  long long pairs = 0;
  // mistake pairs-in-an-int: int pairs = 0;
  for (int at = n - 1; at > 0; at--) {
    int v = order[at], u = parent[v];
    long long arm = down[v] + depth[v] - depth[u];
    if (down[u] + arm > diameter) diameter = down[u] + arm, pairs = 0;
    if (down[u] + arm == diameter) pairs += ways[u] * ways[v];
    // mistake forks-on-both-sides: if (down[u] + arm == diameter) pairs += ways[u] + ways[v] - 1;
    if (arm > down[u]) down[u] = arm, ways[u] = ways[v];
    else if (arm == down[u]) ways[u] += ways[v];
    // mistake tied-arm-counts-once: else if (arm == down[u]) ways[u]++;
  }
  auto one = distancesFrom(farthest(depth)), other = distancesFrom(farthest(one));
  int centre = 1, leaves = 0;
  for (int v = 1; v <= n; v++) {
    leaves += degree[v] == 1;
    if (max(one[v], other[v]) < max(one[centre], other[centre])) centre = v;
    // mistake last-of-two-centres: if (max(one[v], other[v]) <= max(one[centre], other[centre])) centre = v;
  }
  printf("%lld %lld %d %d\n", diameter, (long long)pairs, leaves, centre);
}
