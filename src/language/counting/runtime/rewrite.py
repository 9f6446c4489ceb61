"""Compiles a program with calls of steps.py in its loops, functions and bulk work: `rewrite.py OUT FILE...`."""

import ast
import contextlib
import marshal
import sys

from costs import FUNCTIONS, METHODS

LOOPS = (ast.For, ast.While, ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
BULK_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.BitOr, ast.BitAnd, ast.BitXor, ast.LShift)
# CPython extends a string in place when a local variable holds it; up to 3.10, when any variable does.
EXTENDS_LOCALS = sys.implementation.name == "cpython"
EXTENDS_GLOBALS = EXTENDS_LOCALS and sys.version_info < (3, 11)


class Rewriter(ast.NodeTransformer):
    def __init__(self):
        self.weights = []
        self.scope_globals = None

    def site(self, weight=1):
        self.weights.append(weight)
        return len(self.weights) - 1

    def loop_site(self, node):
        index = self.site(weight_of(node))
        self.generic_visit(node)
        return index

    def visit_For(self, node):
        index = self.loop_site(node)
        node.iter = counted(node.iter, index)
        return node

    def visit_While(self, node):
        index = self.loop_site(node)
        node.body.insert(0, ast.Expr(tick(index)))
        return node

    def visit_FunctionDef(self, node):
        outer = self.scope_globals
        self.scope_globals = {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
        index = self.loop_site(node)
        self.scope_globals = outer
        node.body.insert(int(ast.get_docstring(node) is not None), ast.Expr(tick(index)))
        return node

    def visit_Lambda(self, node):
        index = self.loop_site(node)
        node.body = ast.BoolOp(ast.And(), [tick(index), node.body])
        return node

    def visit_ListComp(self, node):
        index = self.loop_site(node)
        for clause in node.generators:
            clause.iter = clause.iter if clause.is_async else counted(clause.iter, index)
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Call(self, node):
        self.generic_visit(node)
        is_method = isinstance(node.func, ast.Attribute)
        called = node.func.attr if is_method else getattr(node.func, "id", None)
        if is_method and called in METHODS and (node.args or called != "pop"):
            return call(self.site(), "method", [node.func, *node.args], node.keywords)
        has_items = node.args and not isinstance(node.args[0], (ast.Starred, ast.GeneratorExp))
        if called in FUNCTIONS and has_items and (called not in ("min", "max") or len(node.args) == 1):
            return call(self.site(), "function", [node.func, *node.args], node.keywords)
        return node

    def visit_Compare(self, node):
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], (ast.In, ast.NotIn)):
            return node
        index = self.site()
        found = call(index, "contains", [node.left, *node.comparators])
        return if_watched(index, ast.UnaryOp(ast.Not(), found) if isinstance(node.ops[0], ast.NotIn) else found, node)

    def visit_BinOp(self, node):
        self.visit_operands(node)
        return self.made(node) if isinstance(node.op, BULK_OPERATORS) else node

    def visit_operands(self, node):
        """Only the outermost operator is watched, since watching doubles the code."""
        for side in ("left", "right"):
            operand = getattr(node, side)
            if isinstance(operand, ast.BinOp):
                self.visit_operands(operand)
            else:
                setattr(node, side, self.visit(operand))

    def visit_Subscript(self, node):
        self.generic_visit(node)
        is_slice = isinstance(node.slice, ast.Slice)
        if isinstance(node.ctx, ast.Load):
            return self.made(node) if is_slice else node
        if is_slice or isinstance(node.ctx, ast.Del):
            node.value = call(self.site(), "edited", [node.value])
        return node

    def visit_Assign(self, node):
        target, value = node.targets[0], node.value
        is_sum = isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add) and isinstance(value.left, ast.Name)
        if is_sum and self.is_extended_in_place(target) and value.left.id == target.id:
            self.visit_operands(value)
            return [node, self.changed(target, "rebuilt_unless_text")]
        return self.generic_visit(node)

    def visit_AugAssign(self, node):
        node.value = self.visit(node.value)
        if not isinstance(node.op, BULK_OPERATORS) or not is_repeatable(node.target):
            return node
        how = "extended_in_place" if self.is_extended_in_place(node.target) else "extended"
        return [node, self.changed(node.target, how)]

    def visit_AnnAssign(self, node):
        node.value = node.value and self.visit(node.value)
        return node

    def visit_match_case(self, node):
        """A pattern looks like an expression, and must stay as it is."""
        pattern, node.pattern = node.pattern, None
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def is_extended_in_place(self, target):
        if not isinstance(target, ast.Name):
            return False
        is_local = self.scope_globals is not None and target.id not in self.scope_globals
        return EXTENDS_LOCALS if is_local else EXTENDS_GLOBALS

    def made(self, node):
        index = self.site()
        return if_watched(index, call(index, "made", [node]), node)

    def changed(self, target, how):
        index = self.site()
        loaded = type(target)(**{**dict(ast.iter_fields(target)), "ctx": ast.Load()})
        return ast.If(name("watch", index), [ast.Expr(call(index, how, [loaded]))], [])


def weight_of(node):
    """The nodes that one turn runs, without those of inner loops."""
    inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, LOOPS))
    return int(isinstance(node, (ast.expr, ast.stmt))) + sum(map(weight_of, inner))


def is_repeatable(target):
    return not any(isinstance(node, (ast.Call, ast.NamedExpr, ast.Slice, ast.Yield)) for node in ast.walk(target))


def name(what, index=""):
    return ast.Name("_judge_%s%s" % (what, index), ast.Load())


def call(index, method, arguments, keywords=()):
    return ast.Call(ast.Attribute(name("site", index), method, ast.Load()), arguments, list(keywords))


def tick(index):
    return ast.Call(name("next"), [name("ticks", index)], [])


def counted(iterable, index):
    return ast.Call(name("compress"), [iterable, name("ticks", index)], [])


def if_watched(index, watched, plain):
    return ast.IfExp(name("watch", index), watched, plain)


def main(out, *paths):
    sys.setrecursionlimit(10000)
    rewriter, modules = Rewriter(), {}
    for path in paths:
        # A neighbour that the program does not import need not be valid.
        with open(path, "rb") as file, contextlib.suppress(SyntaxError):
            tree = ast.fix_missing_locations(rewriter.visit(ast.parse(file.read(), path)))
            modules[path] = compile(tree, path, "exec")
    with open(out, "wb") as file:
        marshal.dump((rewriter.weights, modules), file)


main(*sys.argv[1:])
