import { openDecimal, openInteger, openString } from '../limits/open-items.ts';
import { type Link, linksOf } from '../limits/resolve.ts';
import { isTotal, namesIn } from '../limits/terms-of.ts';
import { oneOf } from '../values/choice.ts';
import type { AnyItem } from '../values/item.ts';
import { hasBrackets } from '../values/string-laws.ts';
import { NotationError } from './error.ts';
import type { Expression, LettersNode, Limit, NameNode, Property } from './tree.ts';

/** What the limits in sight tell of a name before any is worked out: enough to choose its kind and its part. */
export class Facts {
  private readonly limits: readonly Limit[];
  private readonly links: readonly Link[];

  constructor(limits: readonly Limit[]) {
    this.limits = limits;
    this.links = limits.flatMap((limit) => (limit.kind === 'compare' ? linksOf(limit) : []));
  }

  with(limits: readonly Limit[]): Facts {
    return new Facts([...limits, ...this.limits]);
  }

  /** The item of one value. */
  item({ name, at }: Pick<NameNode, 'name' | 'at'>): AnyItem {
    const alphabet = this.alphabet(name);
    if (alphabet !== undefined && this.has('balanced', name) && !hasBrackets(alphabet.letters)) {
      throw new NotationError(`${name} has no pair of brackets to balance`, `write ${name} in [()]`, alphabet.at);
    }
    if (alphabet !== undefined) return openString(alphabet.letters, at);
    const [first, ...others] = this.about(name).find((limit) => limit.kind === 'words')?.words ?? [];
    if (this.soundsLikeString(name)) throw lengthOrValue(name, at, [first ?? '', ...others]);
    if (first !== undefined && !isRun([first, ...others])) return oneOf(first, ...others);
    const digits = this.about(name).flatMap((limit) => (limit.kind === 'property' ? (limit.digits ?? []) : []))[0];
    if (digits !== undefined) return openDecimal(digits, at);
    const fraction = this.neighbours(name).find(({ other }) => other.kind === 'number' && other.digits.includes('.'));
    if (fraction === undefined) return openInteger(at);
    throw new NotationError(
      `${name} is an integer, but its limit is not`,
      `say how many digits follow the point: decimal(${name}, 2)`,
      fraction.other.at,
    );
  }

  alphabet(name: string): LettersNode | undefined {
    return this.about(name).find((limit) => limit.kind === 'letters');
  }

  has(property: Property, name: string): boolean {
    return this.about(name).some((limit) => limit.kind === 'property' && limit.property === property);
  }

  /** Whether some limit speaks of `|name|`. */
  hasLength(name: string): boolean {
    return this.nodes().some((node) => isLengthOf(name, node));
  }

  /** Whether some limit gives `|name|` a lower bound, which is then the only one. */
  mayBeEmpty(name: string): boolean {
    return this.links.some(
      ({ left, relation, right }) =>
        (isLengthOf(name, right) && /^[<=]/.test(relation)) || (isLengthOf(name, left) && /^[>=]/.test(relation)),
    );
  }

  /** Whether some total, such as a sum, is taken of it. */
  isTotalled(name: string): boolean {
    return this.nodes().some((node) => isTotal(node) && namesIn(node).some((each) => each.name === name));
  }

  /** The other names that limits relate its values to. */
  relatedTo(name: string): string[] {
    const related = this.links.map(({ left, right }) =>
      [left, right].flatMap((side) => namesIn(side, false).map((each) => each.name)),
    );
    return related.flatMap((names) => (names.includes(name) ? names.filter((each) => each !== name) : []));
  }

  /** Its lower bound, if a limit gives that as a number. */
  least(name: string): number | undefined {
    const bounds = this.neighbours(name).flatMap(({ other, isBelow, isStrict }) =>
      isBelow && other.kind === 'number' ? [Number(other.digits) + Number(isStrict)] : [],
    );
    return bounds.length > 0 ? Math.max(...bounds) : undefined;
  }

  /** As statements give a length: `1 <= |s|` or `|s| = n`, with no limit on `s` itself. */
  private soundsLikeString(name: string): boolean {
    const isStated = ({ left, relation, right }: Link): boolean =>
      (isLengthOf(name, right) && (relation === '=' || (relation.startsWith('<') && left.kind === 'number'))) ||
      (isLengthOf(name, left) && (relation === '=' || (relation.startsWith('>') && right.kind === 'number')));
    return this.links.some(isStated) && this.neighbours(name).length === 0 && !this.has('decimal', name);
  }

  private about(name: string): Limit[] {
    return this.limits.filter((limit) => limit.kind !== 'compare' && limit.names.some((each) => each.name === name));
  }

  private neighbours(name: string): { other: Expression; isBelow: boolean; isStrict: boolean }[] {
    return this.links.flatMap(({ left, relation, right }) => {
      const isStrict = !relation.endsWith('=');
      if (isName(right, name)) return [{ other: left, isBelow: relation.startsWith('<'), isStrict }];
      return isName(left, name) ? [{ other: right, isBelow: relation.startsWith('>'), isStrict }] : [];
    });
  }

  private nodes(): Expression[] {
    const within = (node: Expression): Expression[] => {
      const children = node.kind === 'binary' ? [node.left, node.right] : node.kind === 'call' ? node.operands : [];
      return [node, ...children.flatMap(within)];
    };
    return this.links.flatMap(({ left, right }) => [left, right].flatMap(within));
  }
}

/** Taking a string for a number would fail right programs on inputs that they were never meant for. */
function lengthOrValue(name: string, at: number | undefined, words: readonly string[]): NotationError {
  const letters = words.every(({ length }) => length === 1) ? words.join('') : 'a-z';
  return new NotationError(
    `${name} has a length, but no alphabet`,
    `for a string, write ${name} in [${letters}]; for a number, limit ${name} itself: -9 <= ${name} <= 9; ${name} != 0`,
    at,
  );
}

function isLengthOf(name: string, node: Expression): boolean {
  return node.kind === 'call' && node.callee === 'abs' && isName(node.operands[0], name);
}

function isName(node: Expression | undefined, name: string): boolean {
  return node?.kind === 'name' && node.name === name;
}

/** `{0, 1, 2}` is a range of integers. */
function isRun(words: readonly string[]): boolean {
  const numbers = words.map(Number);
  return (
    words.every((word) => /^(?:0|-?[1-9]\d{0,14})$/.test(word)) &&
    Math.max(...numbers) - Math.min(...numbers) + 1 === words.length
  );
}
