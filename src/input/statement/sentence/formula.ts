import { remember } from '../../../base/memo.ts';
import { binary, callOf, literal, named, namesIn } from '../../description/parts.ts';
import type { Binary, Call, Chain, Expression, Name, Relation } from '../../description/tree.ts';
import { type Token, tokensOf } from './tokens.ts';

/**
 * Besides the notation's own, an expression of a statement may call `run` for `a_1, …, a_n`, `tuple`, `set` and
 * `interval`, and name `…`.
 */
export type Formula = Expression | Chain;

export const DOTS = '…';
const RELATIONS: Record<string, Relation> = { '<': '<', '≤': '<=', '=': '=', '≠': '!=', '≥': '>=', '>': '>' };
const PRODUCTS: Record<string, Binary['operator']> = { '⋅': '*', '*': '*', '/': '/', '%': '%', mod: '%' };
const FUNCTIONS: Record<string, string> = { min: 'min', max: 'max', gcd: 'gcd', abs: 'abs', len: 'abs', sum: 'sum' };
const DEEPEST = 8;

export function isCall<Callee extends string>(
  formula: Formula | undefined,
  callee: Callee,
): formula is Call & { callee: Callee } {
  return formula?.kind === 'call' && formula.callee === callee;
}

export function isDots(formula: Formula | undefined): boolean {
  return formula?.kind === 'name' && formula.name === DOTS;
}

/** A subscript that is no formula, as in `x_{min}`, is part of the name. */
export function nameOf({ text, subscript }: Token): Name {
  if (subscript === undefined) return named(text);
  const reader = new FormulaReader(tokensOf(`$${subscript}$`, new Set()), 0);
  const indices = /[a-z]{3}/i.test(subscript) ? undefined : reader.terms();
  return indices && reader.isDone ? { ...named(text), indices } : named(text + subscript.replace(/\W/g, ''));
}

/** Reads the longest formula that starts at a token, in the middle of prose. What fails takes no token. */
export class FormulaReader {
  readonly #tokens: readonly Token[];
  readonly #atoms = new Map<number, { atom: Expression | undefined; end: number }>();
  #depth = 0;
  at: number;

  constructor(tokens: readonly Token[], at: number) {
    this.#tokens = tokens;
    this.at = at;
  }

  get isDone(): boolean {
    return this.at >= this.#tokens.length;
  }

  formula(): Formula | undefined {
    return this.#attempt(() => this.#chain()) ?? this.#member();
  }

  /** With commas between them. */
  terms(): Expression[] | undefined {
    const found: Expression[] = [];
    for (let term = this.#member(); term; term = this.#attempt(() => this.#skip(',') && this.#member()))
      found.push(term);
    return found.length > 0 ? found : undefined;
  }

  #member(): Expression | undefined {
    return this.#attempt(() => this.#run()) ?? this.#attempt(() => this.#counting()) ?? this.#term();
  }

  /** `1, 2, …, n`. */
  #counting(): Expression | undefined {
    const start = this.at;
    while (this.#tokens[this.at]?.text === String(Number(this.#tokens[start]?.text) + (this.at - start) / 2)) {
      this.at++;
      if (!this.#skip(',')) break;
    }
    if (this.at === start || !this.#skip(DOTS)) return undefined;
    const last = (this.#skip(',') ?? true) && this.terms()?.at(-1);
    return last ? callOf('interval', numberOf(this.#tokens[start]?.text ?? ''), last) : undefined;
  }

  #attempt<T>(read: () => T | false | '' | undefined): T | undefined {
    const start = this.at;
    const result = read();
    if (result) return result;
    this.at = start;
    return undefined;
  }

  #skip(...symbols: string[]): string | undefined {
    const token = this.#tokens[this.at];
    if (!token || token.kind === 'quoted' || !symbols.includes(token.text)) return undefined;
    this.at++;
    return token.text;
  }

  #chain(): Chain | undefined {
    const first = this.terms();
    if (!first || (first.length > 1 && first.some(({ kind }) => kind === 'number'))) return undefined;
    const [terms, relations]: [Expression[][], Relation[]] = [[first], []];
    for (;;) {
      const link = this.#attempt(() => {
        const relation = RELATIONS[this.#skip(...Object.keys(RELATIONS)) ?? ''];
        const group = relation && this.#group(terms, relation === '=');
        return group && { relation, group };
      });
      if (!link) return relations.length > 0 ? { kind: 'chain', terms, relations } : undefined;
      terms.push(link.group);
      relations.push(link.relation);
    }
  }

  /** The comma of `1 ≤ n, m ≤ 9` joins two values, and that of `1 ≤ k ≤ n, 1 ≤ m` or `l ≤ r, x ≤ 9` ends the limit. */
  #group(before: readonly Expression[][], isChoice: boolean): Expression[] | undefined {
    const start = this.at;
    const all = this.terms();
    if (!all || all.length === 1) return all;
    const goesOn = Object.hasOwn(RELATIONS, this.#tokens[this.at]?.text ?? '');
    const startsWithBound = before.length === 1 && !before[0]?.some((each) => each.kind === 'name' && each.indices);
    const isInMiddle = goesOn && startsWithBound && (all.length > 2 || !hasName(before[0]) || this.#isLastLink());
    const isAtEnd = !goesOn && before.length === 1 && !hasName(before[0]);
    if (isChoice && !goesOn && !hasName(all)) return [callOf('set', ...all)];
    if (all.every((each) => hasName([each])) && (isInMiddle || isAtEnd)) return all;
    this.at = start;
    return [this.#member() as Expression];
  }

  /** Tells `l ≤ x, y ≤ r` from `l ≤ r, x ≠ y`. */
  #isLastLink(): boolean {
    return ['≤', '<'].includes(this.#tokens[this.at]?.text ?? '');
  }

  /** `a_1, a_2, …, a_n`, with or without commas, and likewise of tuples. */
  #run(): Expression | undefined {
    const item = (): Expression | undefined => {
      const found = this.#attempt(() => (this.#tokens[this.at]?.text === DOTS ? undefined : this.#atom()));
      this.#skip(',');
      return found;
    };
    const first = item();
    const stem = stemOf(first);
    if (first === undefined || stem === undefined) return undefined;
    while (!this.#skip(DOTS)) if (stemOf(item()) !== stem) return undefined;
    let last: Expression | undefined;
    for (;;) {
      const next = this.#attempt(() => {
        this.#skip(',');
        this.#skip('and');
        const found = this.#atom();
        return stemOf(found) === stem && found;
      });
      if (!next) return last && callOf('run', first, last);
      last = next;
    }
  }

  #term(): Expression | undefined {
    let left = this.#attempt(() => this.#product());
    while (left && left.kind !== 'text') {
      const stem: Expression = left;
      const next: Expression | undefined = this.#attempt(() => {
        const sign = this.#skip('+', '-') as Binary['operator'] | undefined;
        const right = sign && this.#product();
        return right && binary(sign, stem, right);
      });
      if (!next) break;
      left = next;
    }
    return left;
  }

  #product(): Expression | undefined {
    let left = this.#power();
    while (left) {
      const stem: Expression = left;
      const next: Expression | undefined = this.#attempt(() => {
        const operator = this.#isJuxtaposed() ? '*' : PRODUCTS[this.#skip(...Object.keys(PRODUCTS)) ?? ''];
        const right = operator && this.#power();
        return right && !isCall(right, 'tuple') && binary(operator, stem, right);
      });
      if (!next) break;
      left = next;
    }
    return left;
  }

  /** `2n`, `n(n-1)`, and within one typeset formula `H W`. */
  #isJuxtaposed(): boolean {
    const [last, next] = [this.#tokens[this.at - 1], this.#tokens[this.at]];
    if (!last || !next || last.formula !== next.formula || last.kind === 'quoted') return false;
    return (next.kind === 'name' || next.text === '(') && (!next.isSpaced || next.formula > 0);
  }

  #power(): Expression | undefined {
    if (this.#skip('-')) {
      const operand = this.#nested(() => this.#power());
      // The dash of a range of letters.
      if (operand?.kind === 'text') return undefined;
      return operand?.kind === 'number'
        ? { ...operand, digits: `-${operand.digits}` }
        : operand && callOf('negate', operand);
    }
    const base = this.#atom();
    const exponent = base && this.#attempt(() => this.#skip('^') && this.#nested(() => this.#power()));
    return base && exponent ? binary('^', base, exponent) : base;
  }

  #nested<T>(read: () => T | undefined): T | undefined {
    if (this.#depth >= DEEPEST) return undefined;
    this.#depth++;
    const result = read();
    this.#depth--;
    return result;
  }

  /** Remembered, since each kind of formula starts by trying the same brackets. */
  #atom(): Expression | undefined {
    const { atom, end } = remember(this.#atoms, this.at, () => ({ atom: this.#newAtom(), end: this.at }));
    this.at = end;
    return atom;
  }

  #newAtom(): Expression | undefined {
    const token = this.#tokens[this.at++];
    if (token === undefined) return undefined;
    const { kind, text } = token;
    if (kind === 'number') return numberOf(text);
    if (kind === 'name') return nameOf(token);
    if (kind === 'quoted') return { kind: 'text', text };
    if (text === DOTS) return named(DOTS);
    if (text === '∑' || text === 'Σ' || (text === 'sum' && this.#tokens[this.at]?.kind === 'name')) return this.#sum();
    if (Object.hasOwn(FUNCTIONS, text)) {
      const closer = { '(': ')', '{': '}' }[this.#skip('(', '{') ?? ''];
      const operands = closer && this.#until(closer);
      return operands ? callOf(FUNCTIONS[text] as string, ...operands) : undefined;
    }
    const closer = { '(': ')', '{': '}', '[': ']', '|': '|', '⌊': '⌋' }[text];
    const inside = closer && this.#until(closer);
    if (!inside) return undefined;
    if (text === '|') return inside.length === 1 ? callOf('abs', ...inside) : undefined;
    return inside.length === 1 ? inside[0] : callOf({ '{': 'set', '[': 'interval' }[text] ?? 'tuple', ...inside);
  }

  #until(closer: string): Expression[] | undefined {
    const inside = this.#nested(() => this.terms());
    return this.#skip(closer) ? inside : undefined;
  }

  /** The ends of a sum are passed over: it is taken over the whole list. */
  #sum(): Expression | undefined {
    while (this.#skip('_', '^')) {
      if (this.#skip('{')) while (!this.isDone && !this.#skip('}')) this.at++;
      else this.at++;
    }
    const operand = this.#nested(() => this.#product());
    return operand && callOf('sum', operand);
  }
}

function numberOf(text: string): Expression {
  const [mantissa = '', exponent] = text.split('e');
  const digits: Expression = { kind: 'number', digits: mantissa };
  return exponent ? binary('*', digits, binary('^', literal(10), literal(Number(exponent)))) : digits;
}

function hasName(terms: readonly Expression[] = []): boolean {
  return namesIn(...terms).length > 0;
}

/** Not those in subscripts. */
export function outerNamesIn(term: Expression): Name[] {
  const all = namesIn(term);
  const inner = namesIn(...all.flatMap(({ indices = [] }) => indices));
  return all.filter((name) => !inner.includes(name));
}

/** What the members of a run have in common. */
function stemOf(item: Expression | undefined): string | undefined {
  if (isCall(item, 'tuple')) return item.operands.map(stemOf).join();
  return item?.kind === 'name' && item.indices ? item.name : undefined;
}
