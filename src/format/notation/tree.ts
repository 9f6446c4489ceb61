/** An input's description, as plain data: `parseNotation` reads it, `printNotation` writes it, `compile` runs it. */
export type Notation = readonly Statement[];

/** Layout statements come in the order of the text. A limit holds for the names in its own list and in those inside. */
export type Statement = Layout | Limit;
export type Layout = LineNode | RepeatNode | ChoiceNode | GraphNode;
export type Limit = CompareNode | WordsNode | LettersNode | PropertyNode;

export function isLayout(statement: Statement): statement is Layout {
  return ['line', 'repeat', 'choice', 'graph'].includes(statement.kind);
}

/** Where the parser found a node, as an offset into the text. A tree built by a program leaves it out. */
export interface Placed {
  readonly at?: number;
}

/** `n m`, `k a[k] x`, or `g[n][m]` alone. With no cells it is an empty line, written `""`. */
export interface LineNode extends Placed {
  readonly kind: 'line';
  readonly cells: readonly Cell[];
}

/** `m * (l r)`. With `until`, `count` is a new name that the text leaves out. */
export interface RepeatNode extends Placed {
  readonly kind: 'repeat';
  readonly count: Expression;
  readonly body: Notation;
  readonly until?: Until;
}

/** `1 i x | 2 l r`: one of several lines, each of which starts with a word of its own. It is a repeat's only layout. */
export interface ChoiceNode extends Placed {
  readonly kind: 'choice';
  readonly lines: readonly LineNode[];
}

/** `graph(n, m, u v w, connected)`, or with no `edges`, `tree(n, u v w)`. */
export interface GraphNode extends Placed {
  readonly kind: 'graph';
  readonly vertices: NameNode;
  readonly edges?: Expression;
  /** The two ends, then any other values on an edge's line. Empty stands for `u v`. */
  readonly columns: readonly NameNode[];
  readonly traits: readonly Trait[];
}

export const TRAITS = ['directed', 'connected', 'acyclic', 'loops', 'multi', 'rooted'] as const;
export type Trait = (typeof TRAITS)[number];

export type Cell = FieldCell | WordCell | GroupCell;

/** `n`, `a[n]`, `p[2..n]` or `g[n][m]`. */
export interface FieldCell extends Placed {
  readonly kind: 'field';
  readonly name: string;
  readonly dimensions: readonly Dimension[];
  /** Only with one dimension, whose `last` is then a new name that the text leaves out. */
  readonly until?: Until;
}

/** Fixed text: `"push"`, or a bare number. */
export interface WordCell extends Placed {
  readonly kind: 'word';
  readonly text: string;
}

/** `(x y)[k]`: records that share a line. */
export interface GroupCell extends Placed {
  readonly kind: 'group';
  readonly cells: readonly Cell[];
  readonly count: Expression;
  readonly until?: Until;
}

/** Places from `first` (by default 1) to `last`. */
export interface Dimension {
  readonly first?: number;
  readonly last: Expression;
}

/** The words that close a list. None: it runs to the end of the input, or for a cell to the end of its line. */
export type Until = readonly string[];

/** `1 <= l, r <= n`: every member of each term stands in the relation to every member of the next. */
export interface CompareNode extends Placed {
  readonly kind: 'compare';
  readonly terms: readonly (readonly Expression[])[];
  /** One fewer than the terms. */
  readonly relations: readonly Relation[];
}

export type Relation = '<' | '<=' | '=' | '!=' | '>=' | '>';

/** `c in {L, R}`, `x in {1, 2, 5}`. */
export interface WordsNode extends Placed {
  readonly kind: 'words';
  readonly names: readonly NameNode[];
  readonly words: readonly string[];
}

/** `s in [a-z]`, or with other letters for the first place, `s in [1-9][0-9]`. */
export interface LettersNode extends Placed {
  readonly kind: 'letters';
  readonly names: readonly NameNode[];
  /** Every letter, spelt out, the simplest first. */
  readonly letters: string;
  readonly first?: string;
}

/** `distinct(a)`, `distinct(x, y)`, `decimal(x, 2)`. */
export interface PropertyNode extends Placed {
  readonly kind: 'property';
  readonly property: Property;
  readonly names: readonly NameNode[];
  /** For `decimal`. */
  readonly digits?: number;
}

export const PROPERTIES = [
  'distinct',
  'sorted',
  'increasing',
  'nonincreasing',
  'decreasing',
  'permutation',
  'parents',
  'symmetric',
  'balanced',
  'words',
  'decimal',
] as const;
export type Property = (typeof PROPERTIES)[number];

export type Expression = NumberNode | NameNode | BinaryNode | CallNode | CountNode;

/** In exact decimal digits, with a sign if negative: `200000`, `-5`, `0.25`. */
export interface NumberNode extends Placed {
  readonly kind: 'number';
  readonly digits: string;
}

/** A field; of a list, each element. Unless a field has that name, `i` is the place in the list. */
export interface NameNode extends Placed {
  readonly kind: 'name';
  readonly name: string;
}

/** `/` rounds down. */
export interface BinaryNode extends Placed {
  readonly kind: 'binary';
  readonly operator: '+' | '-' | '*' | '/' | '%' | '^';
  readonly left: Expression;
  readonly right: Expression;
}

/** `abs` is written `|x|`, and of a string is its length. `negate` is written `-x`. */
export interface CallNode extends Placed {
  readonly kind: 'call';
  readonly callee: 'abs' | 'negate' | 'min' | 'max' | 'sum' | 'diagonal';
  readonly operands: readonly Expression[];
}

/** `count(g, "S")`: how often a value occurs in a list, grid or string. */
export interface CountNode extends Placed {
  readonly kind: 'count';
  readonly list: NameNode;
  readonly word: string;
}
