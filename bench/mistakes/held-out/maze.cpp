// The length of the shortest walk from S to T and the number of such walks modulo 10007, or -1. Then the cells in reach.
// input: n m; g[n][m]; 2 <= n, m <= 300; g in [.#ST]; count(g, "S") = 1; count(g, "T") = 1
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

const int MOD = 10007, DOWN[] = {1, -1, 0, 0}, RIGHT[] = {0, 0, 1, -1};

int main() {
  int n, m, start = 0, goal = 0, walls = 0;
  scanf("%d %d", &n, &m);
  vector<char> grid(n * m);
  for (int cell = 0; cell < n * m; cell++) {
    scanf(" %c", &grid[cell]);
    if (grid[cell] == 'S') start = cell;
    if (grid[cell] == 'T') goal = cell;
    walls += grid[cell] == '#';
  }
  const int far = n * m;
  // mistake no-longer-than-the-perimeter: const int far = 2 * (n + m);
  const int room = n * m - walls;
  // mistake ring-of-512: const int room = 512;
  vector<int> steps(n * m, far), ways(n * m), queue(room);
  int head = 0, tail = 0;
  steps[start] = 0, ways[start] = 1, queue[tail++] = start;
  while (head < tail) {
    int cell = queue[head++ % room];
    for (int side = 0; side < 4; side++) {
      int row = cell / m + DOWN[side], column = cell % m + RIGHT[side];
      // mistake column-in-a-byte: int row = cell / m + DOWN[side], column = (cell % m & 255) + RIGHT[side];
      if (row < 0 || row >= n || column < 0 || column >= m) continue;
      int next = row * m + column;
      if (grid[next] == '#') continue;
      if (steps[cell] + 1 < steps[next]) steps[next] = steps[cell] + 1, queue[tail++ % room] = next;
      if (steps[cell] + 1 == steps[next]) ways[next] = (ways[next] + ways[cell]) % MOD;
    }
  }
  long long count = ways[goal];
  // mistake binomial-without-walls: long long count = walls ? ways[goal] : 1; if (!walls) { for (int i = 1; i <= abs(start / m - goal / m); i++) count = count * (abs(start % m - goal % m) + i) / i; count %= MOD; }
  if (steps[goal] == far) puts("-1");
  // mistake no-ways-means-no-walk: if (count == 0 || steps[goal] == far) puts("-1");
  else printf("%d %lld\n", steps[goal], count);
  printf("%d\n", tail);
  return 0;
}
