// verdict: AC
// Two-dimensional prefix sums: O(NM + K).
#include <iostream>

int sums[301][301];

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m, k;
    std::cin >> n >> m;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) {
            int value;
            std::cin >> value;
            sums[r][c] = value + sums[r - 1][c] + sums[r][c - 1] - sums[r - 1][c - 1];
        }
    std::cin >> k;
    while (k--) {
        int i, j, x, y;
        std::cin >> i >> j >> x >> y;
        std::cout << sums[x][y] - sums[i - 1][y] - sums[x][j - 1] + sums[i - 1][j - 1] << '\n';
    }
}
