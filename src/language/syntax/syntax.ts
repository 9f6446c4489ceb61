import type { Parser, SyntaxNode } from '@lezer/common';

/** What `judge harden` must know to make small mistakes in a language's programs. */
export interface Syntax {
  parser: Parser;
  /** The grammar's names for each kind of node. */
  nodes: Record<Role, string[]>;
  /** A condition that never holds, and a statement that does nothing, without its semicolon. */
  never: string;
  nothing: string;
  /** Each wide type or literal, and what a careless hand writes in its place. */
  narrower: [wide: RegExp, narrow: string][];
  /** The mistakes at a node that only this language allows. */
  mistakesAt?(node: Node): Rewrite[];
  /** Where builds are slow: how one build holds many mistakes, of which `MISTAKE_VARIABLE` chooses one. */
  switching?: Switching;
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
  | 'array';

export type MistakeKind = 'comparison' | 'bound' | 'condition' | 'reset' | 'modulo' | 'integer' | 'array';

export interface Rewrite {
  kind: MistakeKind;
  node: Node;
  text: string;
  /** The two forms can be chosen between at run time. */
  as?: 'value' | 'statement';
  /** What a report quotes, where the node alone would say too little. */
  context?: Node;
}

export const MISTAKE_VARIABLE = 'JUDGE_MISTAKE';

/** Each form must keep the program's lines where they are. */
export interface Switching {
  /** False where the compiler needs the value. */
  allows(node: Node): boolean;
  value(id: number, mistaken: string, right: string): string;
  /** The statement, skipped under this mistake. */
  statement(id: number, right: string): string;
  /** Goes before each top-level declaration that has a switch. */
  before?: string;
  /** Reads the variable: at the program's end, or in files of its own. */
  after?: string;
  sources?: Record<string, Buffer>;
}

/** A node of the tree, with its text. */
export class Node {
  readonly #node: SyntaxNode;
  readonly #source: string;
  readonly #syntax: Syntax;

  constructor(node: SyntaxNode, source: string, syntax: Syntax) {
    this.#node = node;
    this.#source = source;
    this.#syntax = syntax;
  }

  get name(): string {
    return this.#node.name;
  }

  get from(): number {
    return this.#node.from;
  }

  get to(): number {
    return this.#node.to;
  }

  get text(): string {
    return this.#source.slice(this.from, this.to);
  }

  /** Without comments, brackets and separators. */
  get children(): Node[] {
    const children: Node[] = [];
    for (let child = this.#node.firstChild; child; child = child.nextSibling)
      if (!/Comment$|^[()[\]{},;:]$/.test(child.name)) children.push(new Node(child, this.#source, this.#syntax));
    return children;
  }

  /** The nearest first. */
  get ancestors(): Node[] {
    const ancestors: Node[] = [];
    for (let above = this.#node.parent; above; above = above.parent)
      ancestors.push(new Node(above, this.#source, this.#syntax));
    return ancestors;
  }

  /** Itself and everything below it, in the order of the text. */
  get descendants(): Node[] {
    return [this, ...this.children.flatMap((child) => child.descendants)];
  }

  /** The parser did not understand it, as happens around macros. */
  get isBroken(): boolean {
    return this.descendants.some((each) => each.#node.type.isError);
  }

  /** It runs once for each round of a loop, such as the loop over a file's tests. */
  get isInLoopBody(): boolean {
    const [parent, ...above] = this.ancestors;
    return Boolean(parent?.is('block')) && above.some((each) => each.is('loop'));
  }

  is(role: Role): boolean {
    return this.#syntax.nodes[role].includes(this.name);
  }

  /** Its text with a part of it replaced. */
  replacing(part: Node, text: string): string {
    return this.#source.slice(this.from, part.from) + text + this.#source.slice(part.to, this.to);
  }
}
