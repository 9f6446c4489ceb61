// Compares all pairs in every window of k values: k^2 (n - k + 1) / 2 steps, the most at k = 2n / 3.
#include <cstdio>

int a[1200];

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    long long inversions = 0;
    for (int start = 0; start + k <= n; start++)
        for (int i = start; i < start + k; i++)
            for (int j = start; j < i; j++) inversions += a[j] > a[i];
    printf("%lld\n", inversions);
}
