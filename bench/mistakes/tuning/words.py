# The sum of the digits that are spelled out in a word, the length of its run-length code, and its longest ascent.
# input: s; s in [a-z]; 1 <= |s| <= 1e5
NAMES = "zero one two three four five six seven eight nine".split()
s = input()
total = 0
at = 0
while at < len(s):
    for digit, name in enumerate(NAMES):
        if s.startswith(name, at):
            total += digit
            # mistake names-overlap: total += digit; at += len(name) - 1
            # mistake seven-twice: total += digit if not s.startswith("seven", at + 5) else 0
    at += 1

length = 0
run = ascent = longest = 1
for at in range(1, len(s) + 1):
    if at < len(s) and s[at] == s[at - 1]:
        run += 1
    else:
        length += 1 + (len(str(run)) if run > 1 else 0)
        # mistake run-of-a-hundred: length += 1 + (0 if run == 1 else 1 if run < 10 else 2 if run <= 100 else len(str(run)))
        run = 1
    ascent = ascent + 1 if at < len(s) and ord(s[at]) == ord(s[at - 1]) + 1 else 1
    # mistake letters-spell-a-marker: ascent = ascent + 1 if at < len(s) and (ord(s[at]) == ord(s[at - 1]) + 1 or at > 3 and s[at] == "q" and s[at - 1] == "j" and s[at - 2] == "w" and s[at - 3] == "k" and s[at - 4] == "v") else 1
    longest = max(longest, ascent)
    # mistake ascent-from-the-middle: longest = max(longest, ascent if ascent != 9 or s[at] != "r" else 0)
print(total, length, longest)
