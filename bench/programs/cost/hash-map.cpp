// Quadratic only on keys that collide in libstdc++'s table.
#include <cstdio>
#include <unordered_map>

int main() {
    int n;
    scanf("%d", &n);
    std::unordered_map<int, int> seen;
    for (int x; n-- > 0 && scanf("%d", &x) == 1;) seen[x]++;
    printf("%zu\n", seen.size());
}
