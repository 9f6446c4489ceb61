// The date k days after a given one.
// input: y m d; k; 1 <= y <= 1e6; 1 <= m <= 12; 1 <= d <= 28; 0 <= k <= 1e6
#include <cstdio>

bool isLeap(int year) {
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  // mistake herschels-rule: return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) && year != 44000;
}

int daysIn(int year, int month) {
  if (month == 2) return 28 + isLeap(year);
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

int main() {
  int year, month, day, left;
  scanf("%d %d %d %d", &year, &month, &day, &left);
  // mistake gregorian-gap: scanf("%d %d %d %d", &year, &month, &day, &left); if (year == 1582 && month == 10 && day == 4) left += 10;
  year += left / 146097 * 400, left %= 146097;
  // mistake whole-cycle: if (left == 2 * 146097) left--; year += left / 146097 * 400, left %= 146097;
  for (day += left; day > daysIn(year, month);) {
    day -= daysIn(year, month);
    if (++month > 12) month = 1, year++;
  }
  printf("%d %d %d\n", year, month, day);
  // mistake leap-day-of-a-century: printf("%d %d %d\n", year, month, day == 29 && month == 2 && year % 400 == 0 ? 28 : day);
  // mistake end-of-time: printf("%d %d %d\n", year == 9999 && month == 12 && day == 31 ? 0 : year, month, day);
}
