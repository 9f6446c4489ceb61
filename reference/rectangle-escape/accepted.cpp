// verdict: AC
// Breadth-first search over the top-left cell, with prefix sums to count walls: O(NM).
#include <array>
#include <iostream>
#include <queue>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m, h, w, sr, sc, fr, fc;
int sums[1001][1001];
bool seen[1001][1001];

bool fits(int r, int c) {
    int bottom = r + h - 1, right = c + w - 1;
    return sums[bottom][right] - sums[r - 1][right] - sums[bottom][c - 1] + sums[r - 1][c - 1] == 0;
}

int search() {
    std::queue<std::array<int, 3>> queue;
    queue.push({sr, sc, 0});
    seen[sr][sc] = true;
    while (!queue.empty()) {
        auto [r, c, moves] = queue.front();
        queue.pop();
        if (r == fr && c == fc) return moves;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 1 || nc < 1 || nr + h - 1 > n || nc + w - 1 > m) continue;
            if (seen[nr][nc] || !fits(nr, nc)) continue;
            seen[nr][nc] = true;
            queue.push({nr, nc, moves + 1});
        }
    }
    return -1;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> n >> m;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) {
            int wall;
            std::cin >> wall;
            sums[r][c] = wall + sums[r - 1][c] + sums[r][c - 1] - sums[r - 1][c - 1];
        }
    std::cin >> h >> w >> sr >> sc >> fr >> fc;
    std::cout << search() << '\n';
}
