import { parser } from '@lezer/python';
import type { Node, Rewrite, Syntax } from './syntax.ts';

const EMPTY = /^(-?\d+|True|False|None|''|""|\{\}|\[\]|\[[^\]]*\] *\* *.+|\[\[\] for .+\]|(set|dict|list|deque)\(\))$/;

export const syntax: Syntax = {
  parser,
  nodes: {
    binary: ['BinaryExpression'],
    number: ['Number'],
    call: ['CallExpression'],
    assignment: ['AssignStatement', 'UpdateStatement'],
    definition: ['AssignStatement'],
    statement: ['ExpressionStatement'],
    if: ['IfStatement'],
    jump: ['ReturnStatement', 'ContinueStatement', 'BreakStatement'],
    loop: ['ForStatement', 'WhileStatement'],
    block: ['Body'],
    type: [],
    array: [],
  },
  never: 'False',
  nothing: 'pass',
  narrower: [],
  mistakesAt: (node) => [...shorterRanges(node), ...keptValue(node), ...shorterList(node)],
};

function shorterRanges(node: Node): Rewrite[] {
  const [name, list] = node.is('call') ? node.children : [];
  const [first, second, step] = list?.children ?? [];
  if (name?.text !== 'range' || !first || step || !node.ancestors[0]?.is('loop')) return [];
  const [start, end] = second ? [first.text, second.text] : ['0', first.text];
  const texts = [`range(${/^\d+$/.test(start) ? Number(start) + 1 : `${start} + 1`}, ${end})`];
  // `range(n + 1)` loses its end by the general rule.
  if (!/\+ *1$/.test(end)) texts.push(node.replacing(second ?? first, `${end} - 1`));
  return texts.map((text) => ({ kind: 'bound', node, text }));
}

/** As if the assignment stood before the loop. */
function keptValue(node: Node): Rewrite[] {
  const [name, , value, more] = node.is('definition') ? node.children : [];
  if (name?.name !== 'VariableName' || !value || more || !EMPTY.test(value.text) || !node.isInLoopBody) return [];
  return [{ kind: 'reset', node, text: node.replacing(value, `locals().get('${name.text}', ${value.text})`) }];
}

function shorterList(node: Node): Rewrite[] {
  const [list, operator, length] = node.is('binary') ? node.children : [];
  const isFixed =
    list?.name === 'ArrayExpression' && operator?.text === '*' && /^([A-Z_]+|\d{2,})$/.test(length?.text ?? '');
  return isFixed && length ? [{ kind: 'array', node, text: node.replacing(length, `(${length.text} * 3 // 4)`) }] : [];
}
