// verdict: WA
// Depth-first search finds a walk, but not the shortest.
#include <cstdio>

const int DR[] = {0, 0, 1, -1}, DC[] = {1, -1, 0, 0};
int n, m;
char grid[1000][1001];
bool seen[1000][1000][2];

int search(int r = 0, int c = 0, int used = 0) {
    if (r < 0 || r >= n || c < 0 || c >= m) return -1;
    used += grid[r][c] == '1';
    if (used > 1 || seen[r][c][used]) return -1;
    seen[r][c][used] = true;
    if (r == n - 1 && c == m - 1) return 1;
    for (int d = 0; d < 4; d++) {
        int rest = search(r + DR[d], c + DC[d], used);
        if (rest > 0) return rest + 1;
    }
    return -1;
}

int main() {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%1000s", grid[r]) != 1) return 1;
    printf("%d\n", search());
}
