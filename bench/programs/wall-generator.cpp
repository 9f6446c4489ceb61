// The generator of the shell loop: a break-the-wall input of at most 6 by 6 for the seed in argv[1].
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char **argv) {
  std::mt19937 random(std::atoi(argv[1]));
  int n = random() % 6 + 1, m = random() % 6 + 1;
  std::printf("%d %d\n", n, m);
  for (int cell = 0; cell < n * m; cell++) {
    std::putchar(cell > 0 && cell < n * m - 1 && random() % 5 < 2 ? '1' : '0');
    if (cell % m == m - 1) std::putchar('\n');
  }
}
