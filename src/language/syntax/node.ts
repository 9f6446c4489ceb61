import { parser } from '@lezer/javascript';
import type { Node, Rewrite, Syntax } from './syntax.ts';

export const javascriptSyntax: Syntax = {
  parser,
  nodes: {
    binary: ['BinaryExpression'],
    number: ['Number'],
    call: ['CallExpression'],
    assignment: ['AssignmentExpression'],
    definition: ['VariableDeclaration'],
    statement: ['ExpressionStatement'],
    if: ['IfStatement'],
    jump: ['ReturnStatement', 'ContinueStatement', 'BreakStatement'],
    loop: ['ForStatement', 'WhileStatement', 'DoStatement'],
    block: ['Block'],
    type: ['VariableName'],
    array: ['NewExpression'],
  },
  never: 'false',
  nothing: 'void 0',
  narrower: [
    [/^Float64Array$/, 'Int32Array'],
    [/^(Int|Uint)32Array$/, '$116Array'],
  ],
  mistakesAt: keptValue,
};

export const typescriptSyntax: Syntax = { ...javascriptSyntax, parser: parser.configure({ dialect: 'ts' }) };

/** As if the declaration stood before the loop. */
function keptValue(node: Node): Rewrite[] {
  const [keyword, name, , value, more] = node.is('definition') ? node.children : [];
  const isReset = keyword?.text === 'let' && !more && /^(-?\d+n?|true|false|''|""|\[\])$/.test(value?.text ?? '');
  const text = `var ${name?.text} = ${name?.text} ?? ${value?.text};`;
  return isReset && node.isInLoopBody ? [{ kind: 'reset', node, text }] : [];
}
