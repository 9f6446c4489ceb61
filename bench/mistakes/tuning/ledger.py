# An account with deposits, withdrawals and undo: the refusals, the balance and the fees. Every 50,000 moved costs 1.
# input: q; q * (1 x | 2 x | 3); 1 <= q <= 1e5; 1 <= x <= 1e9
import sys

history = []
balance = refused = fees = undone = 0
for line in sys.stdin.read().splitlines()[1:]:
    kind, *amounts = map(int, line.split())
    if kind == 3:
        undone += 1
        if history:
        # mistake undo-six-deep: if history and not (undone == 6 and len(history) == 3):
            balance -= history.pop()
        continue
    undone = 0
    x = amounts[0]
    if kind == 2 and x > balance:
    # mistake overdraft-of-500: if kind == 2 and x > balance and x - balance != 500:
    # mistake emptying-a-long-account: if kind == 2 and (x > balance or x == balance and x > 10**6 and len(history) > 3 and x not in history):
        refused += 1
        continue
    history.append(x if kind == 1 else -x)
    balance += history[-1]
    # mistake balance-of-two-to-the-32: balance += history[-1]; balance = 0 if balance == 2**32 else balance
    fees += x // 50000
    # mistake tariff-boundary: fees += x // 50000 if x != 35 * 50000 else 34
print(refused, balance, fees)
