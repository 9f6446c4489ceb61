import { parser } from '@lezer/java';
import { BRACED } from './braced.ts';
import { CHOICE_FILE, type Syntax } from './syntax.ts';

const JUMPS = ['ReturnStatement', 'ContinueStatement', 'BreakStatement'];
const LOOPS = ['ForStatement', 'EnhancedForStatement', 'WhileStatement', 'DoStatement'];
/** It has no static initialiser, so that a warm host can blank its fields and need not load the program again. */
const CHOOSER = `
class JudgeChoice {
  static int site, chosen;
  static long steps;
  static long[] hits;
  static int chosen() {
    if (hits != null) return chosen;
    byte[] bytes = new byte[64];
    try (java.io.InputStream file = new java.io.FileInputStream("${CHOICE_FILE}")) {
      java.lang.String[] words = new java.lang.String(bytes, 0, file.read(bytes)).split(" ");
      site = java.lang.Integer.parseInt(words[0]);
      chosen = java.lang.Integer.parseInt(words[1]);
      steps = java.lang.Long.parseLong(words[2]);
    } catch (java.io.IOException error) { throw new java.lang.Error(error); }
    hits = new long[site == 0 ? 1 << 15 : 0];
    return chosen;
  }
  static boolean passes(int at) {
    if (hits == null) chosen();
    if (--steps < 0) java.lang.System.exit(1);
    if (site == 0 && (++hits[at] & (hits[at] - 1)) == 0) java.lang.System.err.print("@" + at + "@");
    return at != site;
  }
}
`;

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
    jump: JUMPS,
    loop: LOOPS,
    block: ['Block'],
    type: ['PrimitiveType'],
    array: ['Dimension'],
    unary: ['UnaryExpression'],
    step: ['UpdateExpression'],
    index: ['ArrayAccess'],
    arguments: ['ArgumentList'],
    string: ['StringLiteral', 'CharacterLiteral'],
    boolean: ['BooleanLiteral'],
    name: ['Identifier'],
    newName: ['Definition'],
    declaration: ['LocalVariableDeclaration', 'FieldDeclaration', 'FormalParameter', 'ForSpec'],
    declarator: ['VariableDeclarator'],
    titled: ['MethodDeclaration', 'ClassDeclaration'],
    scope: [
      ...LOOPS,
      'Block',
      'MethodDeclaration',
      'ConstructorDeclaration',
      'LambdaExpression',
      'ClassBody',
      'CatchClause',
    ],
    head: ['ParenthesizedExpression', 'ForSpec'],
    switchable: [...JUMPS, ...LOOPS, 'ExpressionStatement', 'Block'],
  },
  never: 'false',
  nothing: '',
  narrower: [
    [/^long$/, 'int'],
    [/^(\d)L$/i, '$1'],
  ],
  mending: {
    not: (condition) => `!${condition}`,
    abs: 'Math.abs',
    extreme: (name, a, b) => `Math.${name}(${a}, ${b})`,
    huge: ['1000000001', '2000000000', '1000000000000000000L'],
    wider: [
      [/(?<!\()\bint\b/g, 'long'],
      [/^var(?= \w+ = \d+;)/, 'long'],
      [/\bInteger\b/g, 'Long'],
      [/\b(next|parse)Int\b/g, '$1Long'],
    ],
    cast: '(long)',
    repairsAt: ({ text, parent }) =>
      parent?.is('arguments') && /^Math\.(pow|ceil|floor|sqrt)\([^()]*\)$/.test(text) ? [`(long)${text}`] : [],
  },
  switching: {
    ...BRACED,
    // The first and last parts of a `for` must be statements.
    allows: ({ node }) => !node.is('step') && !node.is('assignment') && node.parent?.name !== 'LabeledStatement',
    chosen: 'JudgeChoice.chosen()',
    passes: (site) => `JudgeChoice.passes(${site})`,
    complete: (text) => text + CHOOSER,
    // A method may have 64 KiB of code.
    mostCharacters: 45_000,
  },
};
