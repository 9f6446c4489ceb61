import type { Method } from './constants.ts';

/** A method of JudgeSteps, and the call's operands that it takes. The object, if there is one, is operand 0. */
export type Charge = [method: 'copy' | 'visit' | 'sort' | 'search' | 'reach' | 'shift', ...operands: number[]];

const COLLECTION = String.raw`java/util/\w*(List|Collection|Queue|Deque|Vector|Stack)`;
const BUILDER = 'java/lang/String(Builder|Buffer)';

/** Library calls whose cost grows with their operands, as patterns of `owner.name(descriptor)`. The first match counts. */
const CHARGES: [pattern: string, ...Charge][] = [
  [String.raw`java/lang/System\.arraycopy`, 'copy', 4],
  [String.raw`java/util/(Arrays|Collections)\.(fill\(\[?(\w|L[^;]+;)(\w|L[^;]+;)\)|reverse\(|equals\()`, 'copy', 0],
  [String.raw`(java/util/\w+|kotlin/collections/\w+)\.sort(ed)?\w*\((?!.*II)`, 'sort', 0],
  [String.raw`java/util/Collections\.(min|max|frequency|shuffle)\(`, 'visit', 0],
  [String.raw`java/util/Arrays\.stream\(\[\w\)`, 'visit', 0],
  [String.raw`kotlin/collections/\w+\.(sum|min|max|toList|toSet|toMutable|contains|indexOf)\w*\([\[L]`, 'visit', 0],
  [String.raw`java/util/\w+\.(<init>|addAll|putAll)\(Ljava/util/(Collection|Map);\)`, 'visit', 1],
  [String.raw`java/util/\w*Map\.containsValue\(`, 'visit', 0],
  [String.raw`${COLLECTION}\.(contains|indexOf|remove)\(Ljava/lang/Object;\)`, 'search', 0, 1],
  [String.raw`java/lang/String\.(contains|indexOf)\(L[^;]+;\)`, 'search', 0, 1],
  [String.raw`${COLLECTION}\.(add|remove)\(I`, 'shift', 0, 1],
  [String.raw`java/util/(Linked)?List\.(get|set)\(I`, 'reach', 0, 1],
  [String.raw`${BUILDER}\.(insert|delete|deleteCharAt)\(I`, 'shift', 0, 1],
  [String.raw`${BUILDER}\.reverse\(|\[.*\.clone\(`, 'copy', 0],
];

const PATTERNS = CHARGES.map(([pattern, ...charge]): [RegExp, Charge] => [new RegExp(`^(?:${pattern})`), charge]);

export function chargeFor({ owner, name, descriptor }: Method): Charge | undefined {
  return PATTERNS.find(([pattern]) => pattern.test(`${owner}.${name}${descriptor}`))?.[1];
}

/** Whether a library call returns a string, array or big number that it has just made, as concatenation does. */
export function makesResult({ owner, name, descriptor }: Method): boolean {
  const isBulk = /\)(\[|Ljava\/lang\/String;|Ljava\/math\/BigInteger;)/.test(descriptor);
  return (
    isBulk && /^(java|kotlin)\//.test(owner) && !(owner === 'java/lang/String' && /^(toString|intern)$/.test(name))
  );
}
