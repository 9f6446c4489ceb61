import { parser } from '@lezer/go';
import type { Syntax } from './syntax.ts';

export const syntax: Syntax = {
  parser,
  nodes: {
    binary: ['BinaryExp'],
    number: ['Number'],
    call: ['CallExpr'],
    assignment: ['Assignment'],
    definition: ['ConstSpec', 'VarDecl'],
    statement: ['ExprStatement'],
    if: ['IfStatement'],
    jump: ['ReturnStatement', 'GotoStatement'],
    loop: ['ForStatement'],
    block: ['Block'],
    type: ['TypeName', 'VariableName'],
    array: ['ArrayType'],
  },
  never: 'false',
  nothing: '{}',
  narrower: [[/^(u?int|float)64$/, '$132']],
};
