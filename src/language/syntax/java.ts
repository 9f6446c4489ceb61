import { parser } from '@lezer/java';
import { MISTAKE_VARIABLE, type Syntax } from './syntax.ts';

export const syntax: Syntax = {
  parser,
  nodes: {
    binary: ['BinaryExpression'],
    number: ['IntegerLiteral', 'FloatingPointLiteral'],
    call: ['MethodInvocation'],
    assignment: ['AssignmentExpression'],
    definition: ['VariableDeclarator'],
    statement: ['ExpressionStatement'],
    if: ['IfStatement'],
    jump: ['ReturnStatement', 'ContinueStatement', 'BreakStatement'],
    loop: ['ForStatement', 'EnhancedForStatement', 'WhileStatement', 'DoStatement'],
    block: ['Block'],
    type: ['PrimitiveType'],
    array: ['Dimension'],
  },
  never: 'false',
  nothing: '',
  narrower: [
    [/^long$/, 'int'],
    [/^(\d)L$/i, '$1'],
  ],
  switching: {
    allows: (node) => !node.ancestors.some(({ name }) => name === 'SwitchLabel'),
    value: (id, mistaken, right) => `(JudgeMistake.ID == ${id} ? (${mistaken}) : (${right}))`,
    statement: (id, right) => `{ if (JudgeMistake.ID != ${id}) ${right} }`,
    after: `\nclass JudgeMistake { static final int ID = java.lang.Integer.parseInt(System.getenv("${MISTAKE_VARIABLE}")); }\n`,
  },
};
