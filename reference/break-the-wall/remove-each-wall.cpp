// verdict: TLE
// Removes each wall in turn and searches again: O((NM)^2), or n^4 in the side length.
#include <array>
#include <cstdio>
#include <queue>
#include <vector>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m;
char grid[1000][1001];

int walk() {
    std::vector<char> seen(n * m);
    std::queue<std::array<int, 3>> queue;
    queue.push({0, 0, 1});
    seen[0] = true;
    while (!queue.empty()) {
        auto [r, c, length] = queue.front();
        queue.pop();
        if (r == n - 1 && c == m - 1) return length;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            if (grid[nr][nc] == '1' || seen[nr * m + nc]) continue;
            seen[nr * m + nc] = true;
            queue.push({nr, nc, length + 1});
        }
    }
    return -1;
}

int search() {
    int best = walk();
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (grid[r][c] == '0') continue;
            grid[r][c] = '0';
            int length = walk();
            grid[r][c] = '1';
            if (length > 0 && (best < 0 || length < best)) best = length;
        }
    return best;
}

int main() {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%1000s", grid[r]) != 1) return 1;
    printf("%d\n", search());
}
