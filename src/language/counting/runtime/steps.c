/* Counts a native program's steps by the place where they are taken. The compiler calls the hook in every basic block,
 * and the linker sends calls of the library's memory and string functions through the wrappers below.
 * It uses bare system calls because contestants name their own functions read and write. */
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>

long syscall(long, ...);

/* Work is held in bytes, since the library moves about this many in the time of one step. */
enum { BYTES_PER_STEP = 32, SITES = 1 << 16, LEAST_SHARE = 100000 };

static uint64_t work[SITES], most_work = UINT64_MAX;

static char *append(char *at, uint64_t number) {
  if (number >= 10) at = append(at, number / 10);
  *at = (char)('0' + number % 10);
  return at + 1;
}

/* The priority puts it after the program's own destructors. */
__attribute__((destructor(101))) static void report(void) {
  static char line[SITES * 32] = "\njudge-steps";
  static int is_reported;
  if (is_reported++) return;
  uint64_t total = 0;
  for (size_t site = 0; site < SITES; site++) total += work[site];
  char *at = line + sizeof "\njudge-steps" - 1;
  for (size_t site = 0; site < SITES; site++) {
    if (work[site] <= total / LEAST_SHARE) continue;
    *at++ = ' ';
    at = append(at, site);
    *at++ = '=';
    at = append(at, work[site] / BYTES_PER_STEP);
  }
  *at++ = '\n';
  syscall(SYS_write, 2, line, at - line);
}

__attribute__((constructor(101))) static void read_cap(int argc, char **argv, char **env) {
  for (; *env; env++) {
    const char *name = "JUDGE_MOST_STEPS=", *at = *env;
    while (*name && *name == *at) name++, at++;
    if (*name) continue;
    uint64_t steps = 0;
    while (*at) steps = 10 * steps + (uint64_t)(*at++ - '0');
    most_work = (steps + 1) * BYTES_PER_STEP;
  }
}

__attribute__((noreturn, noinline)) void __wrap__exit(int status) {
  report();
  for (;;) syscall(SYS_exit_group, status);
}

void __wrap__Exit(int status) { __wrap__exit(status); }

/* A site is an offset in the program, which is the same wherever the program is loaded. */
static inline void add(void *caller, uint64_t bytes) {
  size_t site = ((uintptr_t)caller - (uintptr_t)report) / 4 % SITES;
  if (__builtin_expect((work[site] += bytes) > most_work, 0)) __wrap__exit(0);
}

void __sanitizer_cov_trace_pc(void) { add(__builtin_return_address(0), BYTES_PER_STEP); }

size_t __real_strlen(const char *);

static size_t distance(const void *from, const void *found, size_t otherwise) {
  return found ? (size_t)((const char *)found - (const char *)from) : otherwise;
}

static size_t distance_in_text(const char *from, const char *found) {
  return found ? (size_t)(found - from) : __real_strlen(from);
}

static size_t common_prefix(const void *a, const void *b, size_t most, int is_text) {
  const char *left = a, *right = b;
  size_t size = 0;
  while (size < most && left[size] == right[size] && (!is_text || left[size])) size++;
  return size;
}

/* `bytes` may use the call's `result`. native.ts finds the names to wrap by this macro. */
#define WRAP(name, type, parameters, arguments, bytes) \
  type __real_##name parameters;                       \
  type __wrap_##name parameters {                      \
    type result = __real_##name arguments;             \
    add(__builtin_return_address(0), bytes);           \
    return result;                                     \
  }

WRAP(memmove, void *, (void *a, const void *b, size_t n), (a, b, n), n)
WRAP(memcpy, void *, (void *a, const void *b, size_t n), (a, b, n), n)
WRAP(memset, void *, (void *a, int c, size_t n), (a, c, n), n)
WRAP(calloc, void *, (size_t n, size_t each), (n, each), result ? n * each : 0)
WRAP(memchr, void *, (const void *a, int c, size_t n), (a, c, n), distance(a, result, n))
WRAP(memcmp, int, (const void *a, const void *b, size_t n), (a, b, n), result ? common_prefix(a, b, n, 0) : n)
WRAP(bcmp, int, (const void *a, const void *b, size_t n), (a, b, n), result ? common_prefix(a, b, n, 0) : n)
WRAP(strlen, size_t, (const char *a), (a), result)
WRAP(strcpy, char *, (char *a, const char *b), (a, b), __real_strlen(a))
WRAP(stpcpy, char *, (char *a, const char *b), (a, b), (size_t)(result - a))
WRAP(strncpy, char *, (char *a, const char *b, size_t n), (a, b, n), n)
WRAP(strcat, char *, (char *a, const char *b), (a, b), __real_strlen(a))
WRAP(strncat, char *, (char *a, const char *b, size_t n), (a, b, n), __real_strlen(a))
WRAP(strchr, char *, (const char *a, int c), (a, c), distance_in_text(a, result))
WRAP(strrchr, char *, (const char *a, int c), (a, c), __real_strlen(a))
WRAP(strstr, char *, (const char *a, const char *b), (a, b), distance_in_text(a, result))
WRAP(strcmp, int, (const char *a, const char *b), (a, b), result ? common_prefix(a, b, SIZE_MAX, 1) : __real_strlen(a))
WRAP(strncmp, int, (const char *a, const char *b, size_t n), (a, b, n), common_prefix(a, b, n, 1))
