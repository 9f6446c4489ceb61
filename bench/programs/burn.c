/* Touches 100 MiB, then spins until it has used 500 ms of CPU time. */
#include <stdlib.h>
#include <time.h>

int main(void) {
  volatile char *memory = malloc(100 << 20);
  for (int at = 0; at < 100 << 20; at += 4096) memory[at] = 1;
  struct timespec used;
  do clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  while (used.tv_sec == 0 && used.tv_nsec < 500000000);
  return 0;
}
