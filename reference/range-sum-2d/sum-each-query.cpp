// verdict: AC, TLE
// Adds up each query afresh: O(KNM).
#include <iostream>

int table[301][301];

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m, k;
    std::cin >> n >> m;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) std::cin >> table[r][c];
    std::cin >> k;
    while (k--) {
        int i, j, x, y;
        std::cin >> i >> j >> x >> y;
        int sum = 0;
        for (int r = i; r <= x; r++)
            for (int c = j; c <= y; c++) sum += table[r][c];
        std::cout << sum << '\n';
    }
}
