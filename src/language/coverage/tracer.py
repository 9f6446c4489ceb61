"""Rewrites a program so that its statements and comparisons fill the table of trace.ts."""

import ast
import builtins
import operator
import sys
from array import array

HITS, EQUAL, LESS, LEFT, RIGHT, ROW_SIZE = 1, 2, 3, 4, 5, 6
OPERATORS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
NUMBERS = {int, float}
LARGEST = 1e300

blank: list = []
table: list = []


def instrument(text: bytes) -> ast.AST:
    tree = ast.fix_missing_locations(Rewriter().visit(ast.parse(text)))
    builtins._judge_table = table
    for name in OPERATORS.values():
        setattr(builtins, "_judge_" + name, recording(getattr(operator, name)))
    return tree


def take_trace() -> bytes:
    """Also readies the next run. A program that draws random numbers draws the same each time."""
    trace = array("d", table).tobytes()
    table[:] = blank
    if "random" in sys.modules:
        sys.modules["random"].seed(0)
    return trace


def recording(decide):
    def compare(row, left, right):
        table[row + HITS] += 1
        a, b = left, right
        if type(a) is tuple and type(b) is tuple:
            a, b = deciding_pair(a, b)
        if type(a) not in NUMBERS or type(b) not in NUMBERS:
            if type(a) is not str or type(b) is not str or len(a) != 1 or len(b) != 1:
                outcome = decide(left, right)
                if outcome is True:
                    table[row + LESS] += 1  # only the outcome is known
                return outcome
            a, b = ord(a), ord(b)
        if a == b:
            table[row + EQUAL] += 1
        elif -LARGEST < a < LARGEST and -LARGEST < b < LARGEST:
            if a < b:
                table[row + LESS] += 1
            if abs(a - b) < abs(table[row + LEFT] - table[row + RIGHT]):
                table[row + LEFT] = a
                table[row + RIGHT] = b
        return decide(left, right)

    return compare


def deciding_pair(left: tuple, right: tuple) -> tuple:
    """The first numbers in which two tuples differ. Other things are left alone, since comparing them runs code."""
    for a, b in zip(left, right):
        if type(a) not in NUMBERS or type(b) not in NUMBERS:
            return left, right
        if a != b:
            return a, b
    return len(left), len(right)


def add_site(node: ast.AST) -> int:
    blank.extend([node.lineno, 0, 0, 0, float("inf"), 0])
    return len(blank) - ROW_SIZE


class Rewriter(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field in ("body", "orelse", "finalbody"):
            statements = getattr(node, field, None)
            if isinstance(statements, list):
                setattr(node, field, [each for statement in statements for each in counted(statement)])
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """`a < b < c` becomes `a < b and b < c`, unless evaluating `b` twice could show."""
        can_repeat = all(is_pure(middle) for middle in node.comparators[:-1])
        self.generic_visit(node)
        if not can_repeat or any(type(op) not in OPERATORS for op in node.ops):
            return node
        calls = [
            ast.Call(helper_for(op), [ast.Constant(add_site(node)), left, right], [])
            for left, op, right in zip([node.left] + node.comparators, node.ops, node.comparators)
        ]
        return ast.copy_location(calls[0] if len(calls) == 1 else ast.BoolOp(ast.And(), calls), node)


def helper_for(op: ast.cmpop) -> ast.Name:
    return ast.Name("_judge_" + OPERATORS[type(op)], ast.Load())


def counted(statement: ast.stmt) -> list:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    if is_docstring or getattr(statement, "module", None) == "__future__":
        return [statement]
    count = ast.parse(f"_judge_table[{add_site(statement) + HITS}] += 1").body[0]
    return [count, statement]


def is_pure(node: ast.expr) -> bool:
    calls = [each for each in ast.walk(node) if isinstance(each, ast.Call)]
    return all(getattr(call.func, "id", None) in ("len", "abs", "ord", "int") for call in calls)
