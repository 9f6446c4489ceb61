import { parser } from '@lezer/cpp';
import { BRACED } from './braced.ts';
import { CHOICE_FILE, type Node, type Rewrite, type Syntax } from './syntax.ts';

const JUMPS = ['ReturnStatement', 'ContinueStatement', 'BreakStatement'];
const LOOPS = ['ForStatement', 'ForRangeLoop', 'WhileStatement', 'DoStatement'];
const TEMPLATE_TYPE = /^[\w:]+\s*<(?!<)[\w\s:,<>*+]+?>(?=\s*[&*]?\s*[a-z_]\w*\s*[(;=,{[])/i;
/** With `short`, since programs redefine `int`. The choice is read after the fork server starts, and before all else. */
const CHOOSER = `#include <stdio.h>
#include <stdlib.h>
short judge_chosen;
static short site;
static long steps, hits[1 << 15];
__attribute__((constructor(102))) static void choose(void) {
  FILE *file = fopen("${CHOICE_FILE}", "r");
  if (!file || fscanf(file, "%hd %hd %ld", &site, &judge_chosen, &steps) != 3 || fclose(file)) _Exit(1);
}
short judge_passes(short at) {
  if (--steps < 0) _Exit(1);
  if (!site && (++hits[at], !(hits[at] & (hits[at] - 1)))) fprintf(stderr, "@%d@", at);
  return at != site;
}
`;
const DECLARATIONS = 'extern short judge_chosen; short judge_passes(short);\n';
/** Thousands of copies take long to optimise, and run only on small inputs. */
const UNOPTIMISED = '#pragma GCC optimize("O0")\n';

export const syntax: Syntax = {
  parser,
  masked: (text) => withPlainTypes(withPlainLoops(text)),
  nodes: {
    binary: ['BinaryExpression'],
    number: ['Number'],
    call: ['CallExpression'],
    assignment: ['AssignmentExpression'],
    definition: ['InitDeclarator', 'PreprocDirective'],
    statement: ['ExpressionStatement'],
    if: ['IfStatement'],
    jump: JUMPS,
    loop: LOOPS,
    block: ['CompoundStatement'],
    type: ['SizedTypeSpecifier', 'PrimitiveType', 'TypeIdentifier', 'PreprocArg'],
    array: ['ArrayDeclarator', 'TemplateArgumentList'],
    unary: ['UnaryExpression'],
    step: ['UpdateExpression'],
    index: ['SubscriptExpression'],
    arguments: ['ArgumentList'],
    string: ['String', 'CharLiteral'],
    boolean: ['True', 'False'],
    name: ['Identifier'],
    declaration: ['Declaration', 'ParameterDeclaration', 'ForRangeLoop'],
    declarator: ['InitDeclarator', 'ArrayDeclarator', 'ReferenceDeclarator', 'FunctionDeclarator'],
    titled: ['FunctionDefinition', 'StructSpecifier', 'ClassSpecifier'],
    scope: [
      ...LOOPS,
      'MacroLoop',
      'CompoundStatement',
      'FunctionDefinition',
      'LambdaExpression',
      'FieldDeclarationList',
      'PreprocDirective',
    ],
    head: ['ConditionClause'],
    switchable: [...JUMPS, 'ExpressionStatement', 'CompoundStatement', 'MacroLoop'],
  },
  never: '0',
  nothing: '(void)0',
  narrower: [
    [/^(unsigned long long( int)?|uint64_t|ull)$/, 'unsigned'],
    [/^(long long( int)?|long( int)?|int64_t|ll)$/, 'int'],
    [/^int long long$/, 'int int'],
    [/^__int128(_t)?$/, 'long long'],
    [/^(long )?double$/, 'float'],
    [/^(\d)(ll|l)$/i, '$1'],
  ],
  mistakesAt,
  mending: {
    not: (condition) => `!${condition}`,
    abs: 'abs',
    // C has no `max`, and that of C++ wants two values of one type.
    extreme: (name, a, b) => `(${a} ${name === 'max' ? '>' : '<'} ${b} ? ${a} : ${b})`,
    huge: ['1000000001', '2000000000', '1000000000000000000LL'],
    wider: [[/\bint\b/g, 'long long']],
    cast: '(long long)',
  },
  switching: {
    ...BRACED,
    allows({ node, as }) {
      const { ancestors } = node;
      if (as === 'value' && isLooseConstant(node)) return true;
      const isConstant = (each: Node): boolean =>
        each.is('array') || /^(static_assert|(static\s+)?constexpr|const\b[^(]*=[^a-z]*$)/.test(each.text);
      const isInFunction = [node, ...ancestors].some((each) => each.is('block'));
      return isInFunction && !ancestors.some(isConstant) && (as === 'statement' || !node.is('string'));
    },
    chosen: 'judge_chosen',
    passes: (site) => `judge_passes(${site})`,
    // The first include stays first, so that its precompiled header is used.
    complete: (text, isMetered) =>
      text.replace(
        /^(?:(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*#\s*include.*\n)?/,
        (head) => head + (isMetered ? UNOPTIMISED : '') + DECLARATIONS,
      ),
    sources: { 'judge-choice.c': Buffer.from(CHOOSER) },
    mostCharacters: 50_000,
  },
};

/** `rep(i, n)` and its like read as `if (i, n)`. */
function withPlainLoops(text: string): string {
  const defined = [...text.matchAll(/#\s*define\s+(\w{2,})\(.*?\)\s*for\b/g)].map(([, name]) => `|${name}`);
  const use = new RegExp(`(?<!define\\s+|\\.)\\b(r?rep\\d?${defined.join('')})(?=\\s*\\(\\w+\\s*[,)])`, 'g');
  return text.replace(use, (name) => 'if'.padEnd(name.length));
}

/** The parser takes `bitset<9> b;`, and templates three deep, for comparisons. Their types read as one name. */
function withPlainTypes(text: string): string {
  let plain = text;
  parser.parse(text).iterate({
    enter({ name, from, to }) {
      const [type] = (name === 'ExpressionStatement' && TEMPLATE_TYPE.exec(text.slice(from, to))) || [];
      if (type) plain = `${plain.slice(0, from)}${'_'.repeat(type.length - 1)} ${plain.slice(from + type.length)}`;
    },
  });
  return plain;
}

/** The value of a `MOD` or an `INF` that the compiler does not need to know. C needs to, and then says so at this line. */
function isLooseConstant({ parent, ancestors }: Node): boolean {
  const name = (parent?.is('definition') && /^\w*(mod|inf)\w*/i.exec(parent.text)?.[0]) || undefined;
  const needed = new RegExp(`(constexpr[^;]*|<\\s*(?=\\w+\\s*[,>])|\\[[^\\]%]*)\\b${name}\\b`);
  return name !== undefined && !needed.test(ancestors.at(-1)?.text ?? '');
}

/** A counter that a loop's body sets to 0 is, once static, set only the first time. */
function mistakesAt(node: Node): Rewrite[] {
  if (node.name !== 'Declaration' || !node.isInLoopBody || /^(const|static)/.test(node.text)) return [];
  const values = node.children.filter((each) => each.is('definition')).map((each) => each.children.at(-1)?.text ?? '');
  const isReset = values.length > 0 && values.every((value) => /^(-?\d+|true|false)$/.test(value));
  return isReset ? [{ kind: 'reset', node, text: `static ${node.text}` }] : [];
}
