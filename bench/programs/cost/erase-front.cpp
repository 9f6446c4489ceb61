// Quadratic in memmove.
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (int& x : a) std::cin >> x;
    long long sum = 0;
    for (; !a.empty(); a.erase(a.begin())) sum += a.front();
    std::cout << sum << '\n';
}
