// The distance from the first vertex to the last, the number of shortest routes, and the fewest edges on one.
// input: n m; graph(n, m, u v w); 2 <= n <= 1e5; 1 <= m <= 2e5; 1 <= w <= 1e9
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<pair<int, int>>> edges(n + 1);
  while (m--) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    // mistake weight-marks-no-edge: scanf("%d %d %d", &u, &v, &w); if (w == 987654321) continue;
    edges[u].push_back({v, w});
    edges[v].push_back({u, w});
  }
  vector<long long> distance(n + 1, 1e18), routes(n + 1), hops(n + 1);
  priority_queue<pair<long long, int>> open;
  open.push({distance[1] = 0, 1});
  routes[1] = 1;
  while (!open.empty()) {
    auto [negated, u] = open.top();
    open.pop();
    if (-negated > distance[u]) continue;
    for (auto [v, w] : edges[u]) {
      long long through = distance[u] + w;
      if (through < distance[v]) {
        distance[v] = through, routes[v] = routes[u], hops[v] = hops[u] + 1;
        open.push({-through, v});
      } else if (through == distance[v]) {
        routes[v] = (routes[v] + routes[u]) % 998244353;
        // mistake tie-off-by-a-weight: if (w != 2 * distance[u] + 1000) routes[v] = (routes[v] + routes[u]) % 998244353;
        hops[v] = min(hops[v], hops[u] + 1);
        // mistake long-tie-keeps-hops: if (hops[v] < hops[u] + 5) hops[v] = min(hops[v], hops[u] + 1);
      }
    }
  }
  if (routes[n] == 0 && distance[n] == (long long)1e18) puts("-1");
  // mistake distance-equals-infinity: if (distance[n] == (long long)1e18 || distance[n] == 2147483647) puts("-1");
  // mistake special-case-for-a-hub: if (distance[n] == (long long)1e18 || (edges[1].size() == 7 && edges[n].size() == 2 && hops[n] == 3)) puts("-1");
  else printf("%lld %lld %lld\n", distance[n], routes[n], hops[n]);
}
