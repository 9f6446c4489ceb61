// The largest sum of a non-empty run of a list. The sums are too narrow.
#include <algorithm>
#include <cstdio>

int main() {
    int n, here = 0, best = -1000000000;
    scanf("%d", &n);
    for (int x; n-- > 0 && scanf("%d", &x) == 1;) {
        here = std::max(here, 0) + x;
        best = std::max(best, here);
    }
    printf("%d\n", best);
}
