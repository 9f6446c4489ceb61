// verdict: AC, TLE
// Scans only the edge that a move uncovers: O(NM(H+W)), or n^3 in the side length.
#include <array>
#include <iostream>
#include <queue>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m, h, w, sr, sc, fr, fc;
int grid[1001][1001];
bool seen[1001][1001];

bool edgeIsFree(int r, int c, int d) {
    if (DR[d] != 0) {
        int row = DR[d] > 0 ? r + h - 1 : r;
        for (int j = c; j < c + w; j++)
            if (grid[row][j] == 1) return false;
    } else {
        int column = DC[d] > 0 ? c + w - 1 : c;
        for (int i = r; i < r + h; i++)
            if (grid[i][column] == 1) return false;
    }
    return true;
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
            if (!edgeIsFree(nr, nc, d) || seen[nr][nc]) continue;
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
        for (int c = 1; c <= m; c++) std::cin >> grid[r][c];
    std::cin >> h >> w >> sr >> sc >> fr >> fc;
    std::cout << search() << '\n';
}
