"""Runs a program that rewrite.py has compiled, and reports its steps by site: `steps.py COMPILED MAIN`.

A step is about one node of the syntax tree.
"""

import atexit
import builtins
import marshal
import os
import sys
from itertools import chain, compress, repeat
from types import FunctionType, MethodType

from costs import FUNCTIONS, METHODS, copy_steps, search_steps, shift_steps

MOST_STEPS = int(os.environ.get("JUDGE_MOST_STEPS", 10**15))
# A site that meets only small numbers or hash tables this many times in a row is no longer watched.
WATCHED_TIMES = 1000


class Site:
    """One place in the program. A loop draws from `ticks`, which runs no Python code until the cap is reached."""

    def __init__(self, index, weight):
        self.index, self.weight = index, weight
        self.allowed = MOST_STEPS // weight + 1
        self.left = repeat(True, self.allowed)
        self.ticks = chain(self.left, iter(stop, None))
        self.bulk = self.dull = 0

    def steps(self):
        return int((self.allowed - self.left.__length_hint__()) * self.weight + self.bulk)

    def add(self, steps):
        self.bulk += steps
        if self.bulk > MOST_STEPS + 1:
            stop()

    def watch(self, steps):
        if steps is not None:
            self.dull = 0
            self.add(steps)
            return
        self.dull += 1
        if self.dull > WATCHED_TIMES:
            setattr(builtins, "_judge_watch%d" % self.index, False)

    def made(self, value):
        self.watch(copy_steps(value))
        return value

    def rebuilt_unless_text(self, value):
        """After `s = s + t`, where the interpreter can extend a string in place."""
        self.made(None if isinstance(value, str) else value)

    def extended(self, value):
        """After `s += t`, which copies only what cannot change."""
        self.made(value if isinstance(value, (str, bytes, tuple, int)) else None)

    def extended_in_place(self, value):
        self.extended(None if isinstance(value, str) else value)

    def contains(self, item, container):
        is_found = item in container
        self.watch(search_steps(container, item, is_found))
        return is_found

    def function(self, callee, first, /, *others, **named):
        cost = FUNCTIONS.get(getattr(callee, "__name__", None))
        if cost is None or is_own(callee):
            return callee(first, *others, **named)
        if hasattr(first, "__next__"):
            return callee(compress(first, self.ticks), *others, **named)
        result = callee(first, *others, **named)
        self.add(cost(first, others, result))
        return result

    def method(self, callee, /, *arguments, **named):
        cost = METHODS.get(getattr(callee, "__name__", None))
        if cost is not None and not isinstance(callee, MethodType):
            try:
                self.add(cost(callee.__self__, arguments))
            except (AttributeError, LookupError, TypeError, ValueError):
                pass  # another type's method of the same name, or a call that is about to fail by itself
        return callee(*arguments, **named)

    def edited(self, container):
        return Edited(self, container)


class Edited:
    """Stands for `a` in `del a[i]` and `a[i:j] = b`."""

    def __init__(self, site, container):
        self.site, self.container = site, container

    def __delitem__(self, key):
        self.site.add(shift_steps(self.container, key))
        del self.container[key]

    def __setitem__(self, key, items):
        before = len(self.container)
        self.container[key] = items
        has_moved = len(self.container) != before
        self.site.add((copy_steps(items) or 0) + (shift_steps(self.container, key) if has_moved else 0))


def is_own(callee):
    return isinstance(callee, FunctionType) and callee.__module__ == "__main__"


def report():
    counts = "".join(" %d=%d" % (site.index, site.steps()) for site in sites if site.steps())
    os.write(2, ("\njudge-steps%s\n" % counts).encode())


def stop(status=0, leave=os._exit):
    report()
    leave(status)


def run(compiled, path):
    with open(compiled, "rb") as file:
        weights, modules = marshal.load(file)
    sites.extend(Site(index, weight) for index, weight in enumerate(weights))
    builtins._judge_compress, builtins._judge_next = compress, next
    for site in sites:
        names = {"site": site, "ticks": site.ticks, "watch": True}
        vars(builtins).update(("_judge_%s%d" % (name, site.index), value) for name, value in names.items())
    atexit.register(report)
    os._exit = stop
    del sys.modules["costs"]
    sys.path[0], sys.argv = os.path.dirname(path), [path]
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__file__ = path
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
    get_code = loader.get_code
    loader.get_code = lambda self, name: modules.get(self.path) or get_code(self, name)
    exec(modules[path], vars(program))


sites = []
run(*sys.argv[1:3])
