# The different names in natural order. Names are compared run by run: numbers by value and before words, words as in a
# dictionary. If all runs tie, the first number written differently decides: fewer leading zeros come first.
# input: n; n * (s); 1 <= n <= 2e4; s in [a-z0-9]; 1 <= |s| <= 40
import re
import sys


def rank(run):
    if run.isdigit():
        return 0, int(run)
        # mistake numbers-as-floats: return 0, float(run)
    return 1, run
    # mistake words-packed-in-64-bits: return 1, sum((ord(letter) - 96) << 5 * (11 - at) for at, letter in enumerate(run[:12]))


def key(name):
    runs = re.findall(r'\d+|[a-z]+', name)
    ranks = [rank(run) for run in runs]
    # mistake room-for-ten-runs: ranks = [rank(run) for run in runs[:10]]
    widths = [len(run) for run in runs if run.isdigit()]
    # mistake zeros-of-three-numbers: widths = [len(run) for run in runs if run.isdigit()][:3]
    return ranks, widths


names = {}
for name in sys.stdin.read().split()[1:]:
    names.setdefault(name, name)
    # mistake hash-without-a-check: names.setdefault(sum(ord(letter) * 131**at for at, letter in enumerate(name)) % (10**9 + 7), name)
print('\n'.join(sorted(names.values(), key=key)))
