"""What Python's built-in operations cost, in steps. Their loops run in C, where nothing can be counted."""

from _collections import deque

# Steps for each item.
DEEP_COPY, VISIT, COPY, SHIFT, CHARACTER, BYTE = 30, 1, 0.3, 0.04, 0.05, 0.005

TEXTS = (str, bytes, bytearray)
TABLES = (set, frozenset, dict)


def copy_steps(value):
    """Making this value from others. None for what is always cheap."""
    if isinstance(value, int):
        return value.bit_length() / 30 * COPY if value.bit_length() > 256 else None
    if isinstance(value, TEXTS):
        return len(value) * BYTE
    if isinstance(value, (list, tuple, deque)):
        return len(value) * COPY
    return len(value) * VISIT if isinstance(value, TABLES) else None


def search_steps(container, item, is_found):
    """None for a hash table or a range."""
    if isinstance(container, TEXTS):
        return (container.find(item) if is_found else len(container)) * CHARACTER
    if isinstance(container, (list, tuple, deque)):
        return (container.index(item) if is_found else len(container)) * VISIT
    return len(container) * VISIT if type(container).__name__ == "dict_values" else None


def shift_steps(container, key):
    """Inserting or removing at an index or a slice."""
    if not isinstance(container, (list, deque)):
        return 0
    size = len(container)
    index = (key if isinstance(key, slice) else slice(key, None)).indices(size)[0]
    return SHIFT * (size - index if isinstance(container, list) else min(index, size - index))


def length(value):
    try:
        return len(value)
    except (TypeError, OverflowError):
        return 0


def sort_steps(items):
    return length(items) * length(items).bit_length() * VISIT


def deep_size(value, depth=3):
    if depth == 0 or not isinstance(value, (list, tuple, deque)):
        return 1 + (length(value) if isinstance(value, TABLES) else 0)
    return 1 + sum(deep_size(item, depth - 1) for item in value)


def until(is_wanted):
    def cost(items, _, result):
        if result != is_wanted:
            return length(items) * VISIT
        return next((index for index, item in enumerate(items) if bool(item) == is_wanted), 0) * VISIT

    return cost


def find_steps(container, arguments):
    start = arguments[1] if len(arguments) > 1 else 0
    found = container.find(*arguments) if isinstance(container, TEXTS) else container.index(*arguments)
    rate = CHARACTER if isinstance(container, TEXTS) else VISIT
    return max(0, (found if found >= 0 else len(container)) - start % (len(container) + 1)) * rate


def remove_steps(container, arguments):
    index = container.index(arguments[0])
    return index * VISIT + shift_steps(container, index)


def each(names, cost):
    return dict.fromkeys(names.split(), cost)


# From the first argument, the others, and the result.
FUNCTIONS = {
    **each("sum min max set frozenset dict Counter heapify", lambda items, *_: length(items) * VISIT),
    **each("list tuple deque copy bytes bytearray", lambda _, __, result: copy_steps(result) or 0),
    **each("nlargest nsmallest reduce", lambda _, others, __: length(others[0]) * VISIT),
    **each("insort insort_left insort_right", lambda items, *_: shift_steps(items, length(items) // 2)),
    "sorted": lambda items, *_: sort_steps(items),
    "deepcopy": lambda value, *_: deep_size(value) * DEEP_COPY,
    "any": until(True),
    "all": until(False),
}

# From the object and the arguments, before the call.
METHODS = {
    **each("insert pop", lambda items, arguments: shift_steps(items, arguments[0])),
    **each("index find", find_steps),
    **each("count", lambda items, _: len(items) * (CHARACTER if isinstance(items, TEXTS) else VISIT)),
    **each("replace split lower upper translate", lambda text, _: len(text) * CHARACTER),
    **each("copy reverse union difference", lambda items, _: copy_steps(items)),
    **each("extend update join", lambda _, arguments: len(arguments[0]) * COPY),
    "remove": remove_steps,
    "sort": lambda items, _: sort_steps(items),
}
