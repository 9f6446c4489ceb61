"""From Python 3.14, multiprocessing starts its workers through a socket, which a confined program cannot open.
This keeps it forking, as it did before, and costs a program that never imports it nothing."""

import sys


class KeepForking:
    def find_spec(self, name, path, target=None):
        if name != "multiprocessing":
            return None
        from importlib.util import find_spec

        sys.meta_path.remove(self)
        spec = find_spec(name)
        load = spec.loader.exec_module

        def load_and_adjust(module):
            load(module)
            contexts = module.context._concrete_contexts
            module.context._default_context._default_context = contexts["fork"]
            # For a program that asks for it by name: spawn also starts each worker afresh.
            contexts["forkserver"] = contexts["spawn"]

        spec.loader.exec_module = load_and_adjust
        return spec


if sys.platform == "linux":
    sys.meta_path.insert(0, KeepForking())
