// verdict: WA
// A walk that has spent its break blocks a later one that has not.
#include <array>
#include <cstdio>
#include <queue>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m;
char grid[1000][1001];
bool seen[1000][1000];

int search() {
    std::queue<std::array<int, 4>> queue;
    queue.push({0, 0, 0, 1});
    seen[0][0] = true;
    while (!queue.empty()) {
        auto [r, c, used, length] = queue.front();
        queue.pop();
        if (r == n - 1 && c == m - 1) return length;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            int walls = used + (grid[nr][nc] == '1');
            if (walls > 1 || seen[nr][nc]) continue;
            seen[nr][nc] = true;
            queue.push({nr, nc, walls, length + 1});
        }
    }
    return -1;
}

int main() {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%1000s", grid[r]) != 1) return 1;
    printf("%d\n", search());
}
