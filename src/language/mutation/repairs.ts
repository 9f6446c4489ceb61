import type { Mending, Node, Rewrite, Syntax } from '../syntax/syntax.ts';
import { MODULUS, slipsIn } from './mistakes.ts';
import { declaredType, Names } from './names.ts';
import { isNumeric, isStream, isTarget, isText } from './operands.ts';

/** What a failure suggests to try. */
export interface Hints {
  /** Of the expected output. */
  words: string[];
  /** A number is large enough to overflow, or to outgrow a constant. */
  isLarge: boolean;
}

interface Context extends Hints {
  syntax: Syntax & Mending;
  names: Names;
  /** The names or numbers that the program takes remainders by, or means to. */
  moduli: string[];
  /** What may stand for infinity here. */
  huge: string[];
}

type Texts = Partial<Record<Rewrite['kind'], (string | false | undefined)[]>>;

/** Each may be written in place of another of its row. */
const OPERATORS = [
  '< <= > >= == !=',
  '+ - *',
  '* / %',
  '&& ||',
  'and or',
  '& | ^',
  '<< >>',
  '= += -=',
  '+= *=',
  '++ --',
];
const FUNCTIONS = [
  'min max',
  'floor ceil round',
  'any all',
  'lower_bound upper_bound',
  'bisect_left bisect_right',
  'pop popleft',
  'append appendleft',
  'pop shift',
  'front back',
  'first second',
  'first last',
  'pollFirst pollLast',
  'print println',
  'find rfind',
  'indexOf lastIndexOf',
];
const MOST_NAMES = 8;
const USUAL_MODULI = [998244353, 1000000007];
const COMPARISON = /^([<>]=?|[=!]==?)$/;

/** The edits that often mend a contestant's program. Each mistake that `harden` makes is one, since it may undo another. */
export function repairsIn(nodes: readonly Node[], syntax: Syntax & Mending, hints: Hints): Rewrite[] {
  const divisors = nodes.filter(
    (node) => /^mod$/i.test(node.text) || (/%=?$/.test(node.textBefore) && MODULUS.test(node.text)),
  );
  const names = new Names(nodes);
  const huge = hints.isLarge ? syntax.huge : [];
  const context = { ...hints, syntax, names, huge, moduli: [...new Set(divisors.map(({ text }) => text))] };
  // A wider value does not fit the variable that it starts.
  const startsInt = ({ ancestors }: Node): boolean =>
    ancestors.some((each) => each.is('definition') && each.children[0] && declaredType(each.children[0]) === 'int');
  const narrow = { ...context, isLarge: false, huge: huge.filter((text) => Number(text) < 2 ** 31) };
  const own = nodes.flatMap((node) =>
    [inOperator, inOperands, inLiteral, inName, inValue, inStatement, inType, inLanguage]
      .flatMap((rule) => Object.entries(rule(node, startsInt(node) ? narrow : context)))
      .flatMap(([kind, texts]) => texts.flatMap((text) => (text ? { kind: kind as Rewrite['kind'], node, text } : []))),
  );
  // The compiler would complain of these on another line, where no edit can be blamed.
  const takesValueAway = ({ node, text }: Rewrite): boolean => {
    const assignment = [node, node.children[0], node.parent].find(
      (each) => each?.is('assignment') && each.from === node.from,
    );
    const [name = ''] = /\w+(?=\s*=[^=])/.exec(assignment?.text ?? '') ?? [];
    return names.isUnset(name) && !text.includes(`${name} =`);
  };
  return [...slipsIn(nodes, syntax), ...own].filter((rewrite) => !takesValueAway(rewrite));
}

function othersInRow(rows: readonly string[], word: string): string[] {
  return rows
    .map((row) => row.split(' '))
    .flatMap((row) => (row.includes(word) ? row.filter((each) => each !== word) : []));
}

function inOperator(node: Node, { syntax, names }: Context): Texts {
  const { sign, children } = node;
  const [target, value] = [children[0], children.at(-1)];
  if (!sign || !target || !value || isText(node) || isStream(node)) return {};
  const isAssignment = node.is('assignment');
  if (isAssignment && sign === '=' && !(isNumeric(value, names) && isNumeric(target, names))) return {};
  const [head, tail] = [node.text.slice(0, target.to - node.from), node.text.slice(target.to - node.from)];
  const signed = (other: string): string =>
    target.text === sign ? node.replacing(target, other) : head + tail.replace(sign, other);
  const isOrdered = !COMPARISON.test(sign) || [target, value].every((side) => isNumeric(side, names));
  const others = othersInRow(syntax.operators?.concat(OPERATORS) ?? OPERATORS, sign).filter(
    (other) => isOrdered || /^[=!]/.test(other),
  );
  const kept = isAssignment && sign === '=' && !value.is('number') ? (['max', 'min'] as const) : [];
  return {
    operator: others.map(signed),
    call: kept.map((name) => node.replacing(value, syntax.extreme(name, target.text, value.text))),
  };
}

/** Two operands or arguments change places, or one goes. */
function inOperands(node: Node, { names }: Context): Texts {
  const swapped = (a: Node, b: Node): string => b.text + node.replacing(b, a.text).slice(a.to - node.from);
  const { children, sign = '' } = node;
  const [left, , right] = children;
  if (node.is('arguments') || node.name === 'TupleExpression') {
    const isPositional = (each: Node): boolean =>
      each.isExpression && !/[=*]$/.test(each.textBefore) && !each.textAfter.startsWith('=');
    const pairs = children.flatMap((a) =>
      a.next && isPositional(a) && isPositional(a.next) ? [[a, a.next] as const] : [],
    );
    const alike = pairs.filter(([a, b]) => names.typeOf(a) === names.typeOf(b));
    return { order: alike.map(([a, b]) => node.text.slice(0, a.from - node.from) + swapped(a, b)) };
  }
  const indices = node.is('index') && /^(\w+)(\[[^[\]]+\])(\[[^[\]]+\])$/.exec(node.text);
  if (indices) return { order: [`${indices[1]}${indices[3]}${indices[2]}`] };
  if (node.is('unary')) return { term: [/^(-|!|not\b)/.test(node.text) && children.at(-1)?.text] };
  if (!node.is('binary') || !left || !right || !/^([-+*%]|\/+)$/.test(sign) || isText(node)) return {};
  return { order: [/^[-/%]/.test(sign) && swapped(left, right)], term: [left.text, /^[+*]/.test(sign) && right.text] };
}

function inLiteral(node: Node, { words, huge, names }: Context): Texts {
  const { text } = node;
  if (node.is('boolean')) return { constant: othersInRow(['true false', 'True False'], text) };
  const [, quote, content = ''] = (node.is('string') && /^(["'])(.*)\1$/.exec(text)) || [];
  if (quote) {
    const cased = [content.toLowerCase(), content.toUpperCase(), content.trim()];
    const texts = /^[\w -]+(\\n)?$/.test(content)
      ? [...words, ...cased].map((each) => content.replace(/^[^\\]+/, each.replace(/\\n$/i, '')))
      : [];
    const isLetter = node.name !== 'String' && quote === "'";
    return { text: texts.map((each) => (!isLetter || each.length === 1) && quote + each + quote) };
  }
  const [, digits, suffix = ''] = (node.is('number') && /^(\d+|\de\d+)([ln]*)$/i.exec(text.replace(/[_']/g, ''))) || [];
  if (!digits) return {};
  const value = Number(digits);
  const isExponent = /(\*\*|<<)$/.test(node.textBefore);
  // A larger number in the test of an `if` only moves a special case to where no input may reach it.
  const mayGrow = !node.ancestors.some((each) => each.isExpression && each.heads?.is('if'));
  const grown = isExponent ? [2 * value] : value >= 10 ? [2 * value, 10 * value, Math.floor(value / 10)] : [];
  const values = [
    value + 1,
    value - 1,
    ...(value < 10 ? [0, 1] : []),
    ...(mayGrow ? grown : []),
    ...(value === 1 ? [-1] : []),
    ...(value > 9e8 ? USUAL_MODULI : []),
  ];
  const fits = (each: number): boolean => each < (suffix || value >= 2 ** 31 ? 2 ** 53 : 2 ** 31);
  const isSigned = /[-+]$/.test(node.textBefore);
  return {
    constant: values.map((each) => fits(each) && !(isSigned && each < 0) && `${each}${suffix}`),
    wider: mayGrow && value >= 100 ? huge : [],
    name: names.alternativesTo(node).slice(0, MOST_NAMES),
  };
}

function inName(node: Node, { names }: Context): Texts {
  if (node.children.length > 0) return {};
  const isFunction = node.textAfter.startsWith('(') || node.textBefore.endsWith('.');
  const isSet = isTarget(node);
  // In Python, even a copy that never runs would make the other name local to the function.
  const binds =
    isSet &&
    node.ancestors.some(
      ({ name, text }) => name === 'ParamList' || (name === 'FunctionDefinition' && /^(async|def)\b/.test(text)),
    );
  const others = names.isUse(node) && !binds ? names.alternativesTo(node) : [];
  return {
    operator: isFunction ? othersInRow(FUNCTIONS, node.text) : [],
    // A name in capitals is a constant.
    name: others.filter((name) => !isSet || /[a-z]/.test(name)).slice(0, MOST_NAMES),
  };
}

/** A number is one too large or too small, or lacks a last step. */
function inValue(node: Node, { names, moduli, syntax, isLarge }: Context): Texts {
  const { parent, text } = node;
  if (!parent || node.is('number') || !isNumeric(node, names)) return {};
  const isOperand = !isTarget(node) && !/^(in\b|of\b|[.[(])/.test(node.textAfter);
  const isSum = /^[-+]$/.test(parent.sign ?? '') && parent.is('binary');
  if (!isOperand || isSum || parent.is('statement') || node.heads) return {};
  const isBound =
    parent.is('unary') || (parent.is('binary') && !COMPARISON.test(parent.sign ?? '') && !isStream(parent));
  const enclosed = (sum: string): string => (isBound ? `(${sum})` : sum);
  const isResult = !isBound && !parent.is('index');
  const isWhole = isResult && !parent.is('binary');
  const whole = node.is('binary') ? `(${text})` : text;
  return {
    offset: [enclosed(`${text} + 1`), enclosed(`${text} - 1`)],
    call: isResult ? [`${syntax.abs}(${text})`, syntax.extreme('max', text, '0')] : [],
    term: [isWhole && !text.startsWith('-') && `-${whole}`],
    modulo: isLarge && (isWhole || node.sign === '*') ? moduli.map((modulus) => enclosed(`${whole} % ${modulus}`)) : [],
  };
}

function inStatement(node: Node, { syntax }: Context): Texts {
  const { text } = node;
  if (node.heads?.is('if') && node.isExpression && !node.is('head'))
    return { guard: [syntax.never, syntax.not(syntax.never), syntax.not(`(${text})`)] };
  if (!(node.is('statement') || node.is('jump') || (node.is('assignment') && node.is('switchable')))) return {};
  const [word = ''] = /^\w+/.exec(text) ?? [];
  const nothing = syntax.nothing + (text.endsWith(';') ? ';' : '');
  return {
    statement: [
      (word !== 'return' || /^return;?$/.test(text)) && nothing,
      ...othersInRow(['break continue'], word).map((other) => text.replace(word, other)),
    ],
  };
}

function inType(node: Node, { syntax, isLarge }: Context): Texts {
  const { wider = [], cast } = syntax;
  if (!isLarge) return {};
  if (node.is('binary'))
    return { wider: [/^(\*|<<)$/.test(node.sign ?? '') && !isStream(node) && cast && cast + node.text] };
  const isVariable =
    node.is('declaration') && node.text.endsWith(';') && !node.parent?.is('head') && !node.parent?.is('loop');
  return { wider: [isVariable && wider.reduce((text, [narrow, wide]) => text.replace(narrow, wide), node.text)] };
}

function inLanguage(node: Node, { syntax }: Context): Texts {
  return { term: syntax.repairsAt?.(node) ?? [] };
}
