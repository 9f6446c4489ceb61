import type { Fields } from '../bound.ts';
import type { Field } from '../declared.ts';
import { NotationError } from '../notation/error.ts';
import { movedPlace } from '../refit.ts';
import type { Side } from '../types.ts';
import { oneOf } from '../values/choice.ts';
import type { AnyItem, Domain, StringLaws } from '../values/item.ts';
import { Sieve } from '../values/sieve.ts';
import { limitOf, namesReadBy } from './evaluate.ts';
import { isOpen, type OpenItem } from './open-items.ts';
import { testOf, tightest } from './prepare.ts';
import type { Solution } from './solve.ts';
import { constant, isString, isWord, showTerm, splitOffset, type Term } from './term.ts';

export interface Narrowing extends Solution {
  readonly laws?: StringLaws;
  /** The values that it may take. */
  readonly words?: readonly string[];
}

/** The item of `field`, held to all that the limits say of it. */
export function narrowItem(field: Field, given: AnyItem, narrowing: Narrowing): AnyItem {
  const { min, max, conditions, laws, words } = narrowing;
  if (!isOpen(given) && min.length + max.length + conditions.length === 0 && !laws && !words) return given;
  let item = isOpen(given) ? close(field, given, narrowing) : given;
  if (words !== undefined && isWord(field)) item = fewerWords(field, item, words);
  const terms = [...min, ...max, ...conditions.flatMap(({ left, right }) => [left, right])];
  const reads = [...new Set([...item.needs, ...namesReadBy(...terms)])];
  const refine = refiner(field, isOpen(given) ? { ...narrowing, min: [], max: [] } : narrowing, reads);
  const wrap = (plain: AnyItem): AnyItem => ({
    ...plain,
    ...(isOpen(given) ? pointing(field, narrowing) : { boundLabels: labelsOf(plain, narrowing) }),
    ...(given.isParent && { isParent: true }),
    reads,
    domain: refine === undefined ? plain.domain : (fields) => refine(plain.domain(fields), fields),
    asWord: plain.asWord && wrap(plain.asWord),
  });
  return wrap(item);
}

function close(field: Field, item: OpenItem, { min, max, range }: Narrowing): AnyItem {
  const name = isString(field) ? `|${field.name}|` : field.name;
  const missing = [...(min.length === 0 ? ['lower'] : []), ...(max.length === 0 ? ['upper'] : [])];
  if (missing.length > 1 && /^(int|integer|long|string|str|char|float|double|real)$/.test(name)) {
    throw new NotationError(`${name} is taken for a name`, 'leave types out: the limits tell them', item.at);
  }
  if (missing.length > 0) {
    const [low, high] = [min[0] ? showTerm(min[0]) : '1', max[0] ? showTerm(max[0]) : '100'];
    const problem = `${name} has no ${missing.length > 1 ? 'limits' : `${missing[0]} limit`}`;
    const other =
      missing.length > 1 && !isString(field) ? `, or for a string ${name} in [a-z]; 1 <= |${name}| <= 100` : '';
    throw new NotationError(problem, `add, say, ${low} <= ${name} <= ${high}${other}`, item.at);
  }
  const isHuge = Math.max(-range.min, range.max) > Number.MAX_SAFE_INTEGER;
  if (isHuge && field.column.isLength) {
    throw new NotationError(`${name} is a length, but may be above 2^53`, 'give it a lower upper limit', item.at);
  }
  if (range.min > range.max) {
    const bounds = `at least ${range.min} and at most ${range.max}`;
    throw new NotationError(
      `no value of ${name} meets its limits`,
      `they say that it is ${bounds}: change one`,
      item.at,
    );
  }
  try {
    return item.close(tightest(field, 'min', min, range.min), tightest(field, 'max', max, range.max), isHuge);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new NotationError(
      `${name}: ${error.message.replace('decimal()', 'a decimal')}`,
      'change its limits',
      item.at,
    );
  }
}

function refiner(
  field: Field,
  narrowing: Narrowing,
  reads: readonly string[],
): ((domain: Domain, fields: Fields) => Domain) | undefined {
  const { min, max, conditions, laws, words } = narrowing;
  const low = min.length > 0 ? tightest(field, 'min', min, -Infinity) : limitOf(constant(-Infinity));
  const high = max.length > 0 ? tightest(field, 'max', max, Infinity) : limitOf(constant(Infinity));
  const tests = conditions.map((condition) => testOf(field, condition));
  if (words !== undefined && !isWord(field)) {
    tests.push({ label: `${field.name} in {${words.join(', ')}}`, holds: (_, own) => words.includes(String(own)) });
  }
  if (min.length + max.length + tests.length === 0 && laws === undefined) return undefined;
  return (whole, fields) => {
    const bounded = (min.length + max.length > 0 && whole.within?.(low.of(fields), high.of(fields))) || whole;
    const domain = (laws && bounded.obeying?.(laws)) || bounded;
    if (tests.length === 0) return domain;
    // A domain may outlive the record that it was made for, in whose place the next one is built.
    const known: Fields = {};
    for (const name of reads) known[name] = fields[name];
    return new Sieve(domain, (value) => tests.find(({ holds }) => !holds(known, value))?.label);
  };
}

function fewerWords(field: Field, item: AnyItem, words: readonly string[]): AnyItem {
  const [first, ...others] = words.filter((word) => item.domain({}).fault(word) === undefined);
  if (first !== undefined) return oneOf(first, ...others);
  throw new NotationError(`${field.name} is never one of ${words.join(', ')}`, 'list words that it may be');
}

function labelsOf({ boundLabels }: AnyItem, narrowing: Narrowing): AnyItem['boundLabels'] {
  const label = (side: Side): string =>
    narrowing[side].map((bound) => showTerm(bound)).join(' and ') || boundLabels[side];
  return { min: label('min'), max: label('max') };
}

/** A value up to `n` is likely a place in a list of `n`, and should follow its element when others are deleted. */
function pointing(field: Field, { min, max, range }: Narrowing): Partial<AnyItem> {
  const stemsOf = (bounds: readonly Term[]): Term[] => bounds.map((bound) => splitOffset(bound)[0]);
  const nameIn = (bounds: readonly Term[], wanted: (other: Field) => boolean): string | undefined =>
    stemsOf(bounds).flatMap((stem) => (stem.kind === 'field' && wanted(stem.field) ? [stem.field.name] : []))[0];
  const isParent = stemsOf(max).some(({ kind }) => kind === 'place');
  const axis = isParent ? field.lists.at(-1)?.length?.axes[0] : nameIn(max, ({ column }) => column.isLength);
  const from = nameIn(min, ({ scope, dimensions }) => scope === field.scope && dimensions.length === 0);
  const isSmallInteger = field.column.item.noun === 'an integer' && Number.isSafeInteger(range.max);
  if (axis === undefined || !isSmallInteger || field.column.isLength) return { from };
  // The entries of a list of parents start at the second vertex.
  const base = Math.min(1, Math.max(0, range.min)) + Number(isParent);
  const follow: AnyItem['follow'] = (value, _, { active, contract }) => {
    const cuts = active[axis];
    return cuts === undefined || contract ? value : movedPlace((value as number) - base, cuts) + base;
  };
  return { from, axis, follow, contracts: true, ...(isParent && { isParent }) };
}
