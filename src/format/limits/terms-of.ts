import type { Field } from '../declared.ts';
import { NotationError } from '../notation/error.ts';
import type { CallNode, CountNode, Expression, NameNode } from '../notation/tree.ts';
import { compute, quantity } from './arithmetic.ts';
import { apply, constant, digitsIn, isString, type Term } from './term.ts';

/** How the names in an expression are looked up. */
export interface Names {
  value(name: NameNode): Term;
  total(node: CallNode | CountNode): Term;
}

export function toTerm(node: Expression, names: Names): Term {
  if (node.kind === 'number')
    return constant(node.digits.includes('.') ? Number(node.digits) : quantity(BigInt(node.digits)));
  if (node.kind === 'name') return names.value(node);
  if (isTotal(node)) return names.total(node);
  if (node.kind === 'binary') {
    const [left, right] = [toNumber(node.left, names), toNumber(node.right, names)];
    const term = apply(node.operator === '/' && digitsIn(left, right) === 0 ? 'floor' : node.operator, left, right);
    if (term.kind !== 'constant' || typeof term.value === 'bigint' || Number.isFinite(term.value)) return term;
    throw new NotationError('this is no number, or too large a one', 'limits may have up to 200,000 digits', node.at);
  }
  const { callee, operands } = node as CallNode;
  if (callee === 'min' || callee === 'max') {
    return operands.map((each) => toNumber(each, names)).reduce((left, right) => apply(callee, left, right));
  }
  const operand = (callee === 'abs' ? toTerm : toNumber)(operands[0] as Expression, names);
  if (callee === 'diagonal')
    throw new NotationError('diagonal() can only equal a value', 'write diagonal(g) = 0', node.at);
  if (callee === 'negate') return apply('-', constant(0), operand);
  if (operand.kind === 'field' && isString(operand.field)) return { ...operand, isLength: true };
  if (operand.kind === 'constant') return constant(compute('distance', operand.value, 0));
  return apply('distance', operand, constant(0));
}

/** As `toTerm`, where a string makes no sense. */
export function toNumber(node: Expression, names: Names): Term {
  const term = toTerm(node, names);
  if (!isText(term)) return term;
  const { name } = (term as { field: Field }).field;
  throw new NotationError(`${name} is a string, not a number`, `its length is |${name}|`, node.at);
}

export function isText(term: Term): boolean {
  return term.kind === 'field' && !term.isLength && isString(term.field);
}

export function isTotal(node: Expression): node is CountNode | (CallNode & { callee: 'sum' }) {
  if (node.kind !== 'call') return node.kind === 'count';
  return node.callee === 'sum' || (node.operands.length === 1 && (node.callee === 'min' || node.callee === 'max'));
}

/** With `inTotals` false, only those that stand for one value at a time. */
export function namesIn(node: Expression, inTotals = true): NameNode[] {
  if (node.kind === 'name') return [node];
  if (node.kind === 'number' || (!inTotals && isTotal(node))) return [];
  if (node.kind === 'count') return [node.list];
  return (node.kind === 'binary' ? [node.left, node.right] : node.operands).flatMap((each) => namesIn(each, inTotals));
}
