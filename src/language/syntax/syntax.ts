import type { Parser, SyntaxNode } from '@lezer/common';

/** What must be known of a language to make small changes in its programs. */
export interface Syntax {
  parser: Parser;
  /** A text of the same length that the parser can read. An `if` that only it has becomes a `MacroLoop`. */
  masked?(text: string): string;
  /** The grammar's names for each kind of node. */
  nodes: Partial<Record<Role, string[]>>;
  /** A condition that never holds, and a statement that does nothing, without its semicolon. */
  never: string;
  nothing: string;
  /** Each wide type or literal, and what a careless hand writes in its place. */
  narrower: [wide: RegExp, narrow: string][];
  /** The mistakes at a node that only this language allows. */
  mistakesAt?(node: Node): Rewrite[];
  /** What more it takes to try edits that mend a program. */
  mending?: Mending;
  switching?: Switching;
}

export interface Mending {
  not(condition: string): string;
  abs: string;
  /** The larger or the smaller of two values. */
  extreme(name: 'max' | 'min', a: string, b: string): string;
  /** Literals that are larger than any sum. */
  huge: string[];
  /** Rows of its own operators, of which each may be written in place of another. */
  operators?: string[];
  /** What makes a declaration hold 64 bits, and a product. */
  wider?: [narrow: RegExp, wide: string][];
  cast?: string;
  /** Other texts for a node that only this language allows. */
  repairsAt?(node: Node): string[];
}

export type Role =
  | 'binary'
  | 'number'
  | 'call'
  | 'assignment'
  /** A name with its first value. */
  | 'definition'
  /** Wraps an expression that stands alone. */
  | 'statement'
  | 'if'
  | 'jump'
  | 'loop'
  | 'block'
  | 'type'
  /** A number in it is the length of an array. */
  | 'array'
  | 'unary'
  /** `++` and `--`. */
  | 'step'
  | 'index'
  | 'arguments'
  | 'string'
  | 'boolean'
  /** A variable, and where the grammar tells them apart, one that is being declared. */
  | 'name'
  | 'newName'
  /** A type and then declarators, each of which starts with its name. */
  | 'declaration'
  | 'declarator'
  /** A function or a class. */
  | 'titled'
  | 'scope'
  /** Its variables are used before they are declared. */
  | 'comprehension'
  /** The brackets after `if`, `for` or `while`. */
  | 'head'
  /** A statement that could be put under an `if`. */
  | 'switchable';

export type MistakeKind = 'comparison' | 'bound' | 'condition' | 'reset' | 'modulo' | 'integer' | 'array';

type RepairKind =
  'operator' | 'constant' | 'text' | 'name' | 'offset' | 'order' | 'term' | 'call' | 'guard' | 'statement' | 'wider';

export interface Rewrite {
  kind: MistakeKind | RepairKind;
  node: Node;
  text: string;
  /** What a report quotes, where the node alone would say too little. */
  context?: Node;
}

/** In a run's folder: the number of the chosen site, that of the mutation, and how many steps the run may take. */
export const CHOICE_FILE = '.judge-choice';

export type Branch = [condition: string, code: string, isCopy?: boolean];

/** How one build holds many mutations. The code of each branch gets lines of its own, so that an error points to it. */
export interface Switching {
  /** False where the compiler needs a constant, or the language allows no choice. */
  allows(site: { node: Node; as: 'value' | 'statement' }): boolean;
  value(branches: Branch[], otherwise: string): string;
  statement(branches: Branch[], otherwise: string, node: Node): string;
  /** The number of the chosen mutation. */
  chosen: string;
  /**
   * Counts a step, and is true unless this site is the chosen one. If none is, it prints `@site@` on stderr at the
   * site's 1st, 2nd, 4th, 8th step and so on.
   */
  passes?(site: number): string;
  /** Adds what reads `CHOICE_FILE`. */
  complete(text: string, isMetered: boolean): string;
  sources?: Record<string, Buffer>;
  /** How much copied text one build can take, or compile in a second or so. */
  mostCharacters: number;
}

const EXPRESSION = /(Expression|Exp|Expr|Access|Invocation)$/;

/** A node of the tree, with its text. */
export class Node {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly text: string;
  readonly parent: Node | undefined;
  /** Without comments, brackets and separators. */
  readonly children: Node[] = [];
  /** The parser did not understand it, as happens around macros. */
  readonly isBroken: boolean;
  readonly #source: string;
  readonly #syntax: Syntax;

  constructor(
    source: string,
    syntax: Syntax,
    node: SyntaxNode = syntax.parser.parse(syntax.masked?.(source) ?? source).topNode,
    parent?: Node,
  ) {
    this.name = node.name === 'IfStatement' && !source.startsWith('if', node.from) ? 'MacroLoop' : node.name;
    this.from = node.from;
    this.to = node.to;
    this.text = source.slice(node.from, node.to);
    this.parent = parent;
    this.#source = source;
    this.#syntax = syntax;
    for (let child = node.firstChild; child; child = child.nextSibling)
      if (!/Comment$|^[()[\]{},;:]$/.test(child.name)) this.children.push(new Node(source, syntax, child, this));
    this.isBroken = node.type.isError || this.children.some(({ isBroken }) => isBroken);
  }

  /** The nearest first. */
  get ancestors(): Node[] {
    const ancestors: Node[] = [];
    for (let above = this.parent; above; above = above.parent) ancestors.push(above);
    return ancestors;
  }

  /** Itself and everything below it, in the order of the text. */
  get descendants(): Node[] {
    return [this, ...this.children.flatMap((child) => child.descendants)];
  }

  get next(): Node | undefined {
    return this.parent?.children[this.parent.children.indexOf(this) + 1];
  }

  /** The `if` or the loop of which it is a direct part, or in whose brackets it stands. */
  get heads(): Node | undefined {
    const statement = this.parent?.is('head') ? this.parent.parent : this.parent;
    return statement?.is('if') || statement?.is('loop') ? statement : undefined;
  }

  /** A little of the text on either side, up to the nearest token. */
  get textBefore(): string {
    return this.#source.slice(Math.max(0, this.from - 30), this.from).trimEnd();
  }

  get textAfter(): string {
    return this.#source.slice(this.to, this.to + 30).replace(/^[ \t]+/, '');
  }

  /** Its operator, for which some grammars have no node. */
  get sign(): string | undefined {
    const [first, last] = [this.children[0], this.children.at(-1)];
    if (this.is('step')) return /^(\+\+|--)|(\+\+|--)$/.exec(this.text)?.[0];
    const hasSign = first && last && (this.is('binary') || this.is('assignment'));
    return hasSign ? this.#source.slice(first.to, last.from).trim() : undefined;
  }

  /** The name of a function or a class. */
  get title(): string | undefined {
    const head = this.is('titled') ? this.text.replace(/@\w+/g, '').split(/[({]|:\s/, 1)[0] : undefined;
    return (
      head && (/\b(?:class|struct|operator)\s+(\w+)/.exec(head) ?? /(operator)|(\w+)\s*$/.exec(head))?.findLast(Boolean)
    );
  }

  get isExpression(): boolean {
    return (
      EXPRESSION.test(this.name) || (['name', 'number', 'string', 'boolean'] as const).some((role) => this.is(role))
    );
  }

  /** It runs once for each round of a loop, such as the loop over a file's tests. */
  get isInLoopBody(): boolean {
    const [parent, ...above] = this.ancestors;
    return Boolean(parent?.is('block')) && above.some((each) => each.is('loop'));
  }

  is(role: Role): boolean {
    return this.#syntax.nodes[role]?.includes(this.name) ?? false;
  }

  /** Of any offset in the program's text. */
  placeOf(offset: number): { line: number; column: number } {
    let [line, start] = [1, 0];
    for (let end = this.#source.indexOf('\n'); end >= 0 && end < offset; end = this.#source.indexOf('\n', start))
      [line, start] = [line + 1, end + 1];
    return { line, column: offset - start + 1 };
  }

  /** Its text with a part of it replaced. */
  replacing(part: Node, text: string): string {
    return this.#source.slice(this.from, part.from) + text + this.#source.slice(part.to, this.to);
  }
}
