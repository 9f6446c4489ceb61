"""Runs a Python program once per case, each time in a fork of this interpreter."""

import atexit
import gc
import os
import sys
from types import CodeType, ModuleType

COMMANDS, REPLIES = 3, 4

# Importing these has no effect that a program can see, so it is done once, before the forks.
PRELOADED = set(
    "array bisect collections copy dataclasses datetime decimal enum fractions functools heapq io itertools json "
    "math operator queue random re statistics string threading time typing".split()
)


def main() -> None:
    path, memory_kib = sys.argv[1], float(sys.argv[2]) * 1024
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    sys.path[0] = os.path.dirname(path)
    for name in PRELOADED.intersection(code.co_names):
        __import__(name)
    program = ModuleType("__main__")
    program.__file__ = path
    if hasattr(gc, "freeze"):
        gc.freeze()

    status = 0
    while os.write(REPLIES, bytes([status])):
        line = os.read(COMMANDS, 4096)
        if not line:
            return
        child = os.fork()
        if child == 0:
            sys.argv = [path] + line.decode().split("\t")[:-1]
            try:
                os._exit(run(code, program))
            finally:
                os._exit(1)
        _, ending, usage = os.wait4(child, 0)
        if usage.ru_maxrss > memory_kib * (1024 if sys.platform == "darwin" else 1):
            return  # without a reply, a cold run decides the case
        status = 128 + (ending & 127) if ending & 127 else ending >> 8


def run(code: CodeType, program: ModuleType) -> int:
    """Does what the interpreter would on its way out, short of tearing itself down, which is the slow part."""
    sys.modules["__main__"] = program
    status = 0
    try:
        exec(code, program.__dict__)
    except SystemExit as request:
        status = request.code & 255 if isinstance(request.code, int) else int(request.code is not None)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    program.__dict__.clear()  # closes, and so flushes, files that the program left open
    flush()
    return status


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if not getattr(stream, "closed", False):
            stream.flush()


main()
