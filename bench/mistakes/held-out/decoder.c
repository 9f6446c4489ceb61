// Decode bytes as UTF-8, skipping a byte wherever no valid character starts. Print the number of characters, of
// different characters and of skipped bytes, and the most bytes skipped in a row.
// input: n; b[n]; 1 <= n <= 1e5; 0 <= b <= 255
#include <stdio.h>
#include <stdlib.h>

enum { INVALID = -1 };
// mistake replacement-as-sentinel: enum { INVALID = 0xFFFD };

static int decode(const int *bytes, int left, int *length) {
  static const int least[] = {0, 0, 0x80, 0x800, 0x10000};
  int lead = bytes[0];
  *length = lead < 0x80 ? 1 : lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF8 ? 4 : 0;
  if (*length == 1) return lead;
  if (*length == 0 || *length > left) return INVALID;
  int code = lead & (0x7F >> *length);
  for (int i = 1; i < *length; i++) {
    if (bytes[i] >> 6 != 2) return INVALID;
    code = code << 6 | (bytes[i] & 0x3F);
  }
  if (code < least[*length] || code > 0x10FFFF) return INVALID;
  // mistake last-code-point: if (code < least[*length] || code >= 0x10FFFF) return INVALID;
  return code >= 0xD800 && code <= 0xDFFF ? INVALID : code;
}

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
  static int bytes[100000], codes[100000];
  int n, count = 0, different = 0, skipped = 0, longest = 0;
  int streak = 0;
  // mistake streak-in-a-char: signed char streak = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &bytes[i]);
  for (int at = 0, length; at < n;) {
    int left = n - at;
    // mistake split-between-chunks: int left = n - at < 4096 - at % 4096 ? n - at : 4096 - at % 4096;
    int code = decode(bytes + at, left, &length);
    if (code == INVALID) {
      at++, skipped++, streak++;
      if (streak > longest) longest = streak;
      continue;
    }
    codes[count++] = code;
    // mistake sixteen-bit-characters: codes[count++] = (unsigned short)code;
    at += length, streak = 0;
  }
  qsort(codes, count, sizeof *codes, ascending);
  for (int i = 0; i < count; i++) different += i == 0 || codes[i] != codes[i - 1];
  printf("%d %d %d %d\n", count, different, skipped, longest);
  return 0;
}
