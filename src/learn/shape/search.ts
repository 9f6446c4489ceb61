import { cheapest, countTerms, type Guess, looksLikeSentinel } from './counts.ts';
import { guessLines } from './lines.ts';
import { type Cursor, isAtEnd, isRest, type Lines, nextFilled, ShapeReader } from './read.ts';
import { type Field, type Item, type List, newField, recordOf, type Shape } from './shape.ts';
import { constant, just, type Term } from './terms.ts';

/** How many beginnings are extended: of the whole input, of a test, and of an entry within a test. */
const STEPS_AT_DEPTH = [300, 60, 12];
const MOST_SHAPES = 4;
const LEAST_LINE_COST = 1.5;
const WAYS_TO_A_PLACE = 4;
/** In tokens read. It bounds the time without a clock, so that every machine finds the same shape. */
const MOST_WORK = 1_500_000;
const LINES_TO_GUESS_FROM = 80;
/** Shapes that cost this much more than the best are not worth a question to the validator. */
const MARGIN = 1.6;
const FLAT_MARGIN = 6;
/** So many leave no doubt about which number counts what. */
const MANY_EXAMPLES = 10;

/** The first items of a shape, and where they leave each example. */
interface Beginning {
  readonly items: Shape;
  readonly cursors: readonly Cursor[];
  readonly used: ReadonlySet<Field>;
  readonly cost: number;
}

type Head = Guess<Omit<List, 'body'>>;

/** The shapes that read all the examples, simplest first. */
export function searchShapes(examples: readonly Lines[]): Shape[] {
  const cursors = examples.map((lines) => ({ lines, line: 0, scope: undefined, place: 0 }));
  const search = new Search(cursors, new Set(), 0, { left: MOST_WORK });
  const whole: Beginning[] = [];
  const areMany = examples.length >= MANY_EXAMPLES;
  for (let index = 0, mostCost = Number.POSITIVE_INFINITY; whole.length < MOST_SHAPES; index++) {
    const each = search.beginning(index, mostCost);
    if (!each) break;
    if (!each.cursors.every(isAtEnd)) continue;
    if (whole.length === 0) mostCost = each.cost + (areMany ? (isFlat(each.items) ? FLAT_MARGIN : 0) : MARGIN);
    if (areMany && whole.length > 0 && holdsCountedList(each.items)) return [each.items];
    if (!areMany || whole.length === 0) whole.push(each);
  }
  return cheapest(whole, MOST_SHAPES).map(({ items }) => items);
}

/** Tests of `n a b` and n lines of three read as one long list too. But counts do not come out right by chance. */
function isFlat([first, more]: Shape): boolean {
  return (
    first?.kind === 'list' &&
    first.until !== undefined &&
    !more &&
    (recordOf(first) ?? []).some((cell) => cell.kind === 'field' && !cell.spaces)
  );
}

function holdsCountedList([first, more]: Shape): boolean {
  const isCounted = (part: Item | Field): boolean =>
    part.kind === 'list' && !part.until && part.count.field !== undefined;
  return first?.kind === 'list' && !more && first.body.some(isCounted);
}

/** Finds the ways to begin, cheapest first, and does no work for one before all cheaper ones are known. */
class Search {
  readonly #found: Beginning[] = [];
  readonly #agenda: Guess<() => void>[] = [];
  readonly #visits = new Map<string, number>();
  readonly #depth: number;
  readonly #work: { left: number };

  constructor(cursors: readonly Cursor[], used: ReadonlySet<Field>, depth: number, work: { left: number }) {
    this.#depth = depth;
    this.#work = work;
    this.#extend({ items: [], cursors, used, cost: 0 });
  }

  /** Undefined if there is none for `mostCost`. */
  beginning(index: number, mostCost: number): Beginning | undefined {
    while (index >= this.#found.length && this.nextCost <= mostCost) this.#agenda.pop()?.guess();
    return this.#found[index];
  }

  /** NaN once there is nothing left to try. */
  get nextCost(): number {
    return this.#agenda.at(-1)?.cost ?? Number.NaN;
  }

  #plan(cost: number, task: () => void): void {
    const after = this.#agenda.findLastIndex((other) => other.cost > cost);
    this.#agenda.splice(after + 1, 0, { cost, guess: task });
  }

  #extend(from: Beginning): void {
    if (this.#work.left < 0) return;
    const { cursors, used, items } = from;
    for (const line of this.#lines(cursors, used)) this.#offer(from, line.guess, line.cost);
    const searches = new Map<string, Search>();
    for (const head of heads(cursors, used, this.#depth, items.length))
      this.#plan(from.cost + head.cost + LEAST_LINE_COST, () => this.#fill(from, head, searches));
  }

  /** Tries each body for a list: one line, guessed from many entries, or several items, guessed from the first. */
  #fill(from: Beginning, { guess: head, cost }: Head, searches: Map<string, Search>): void {
    const used = new Set([...from.used, ...head.count.uses]);
    const entries = from.cursors.map((cursor) => entriesOf(head, cursor));
    const lines = spread(entries);
    if (lines.length === 0 || this.#work.left < 0) return;
    for (const line of [...this.#lines(lines, used), ...operations(lines)]) {
      const list = { ...head, body: [line.guess] };
      if (!explainsNothing(list)) this.#offer(from, list, cost + line.cost + edgesBonus(list, lines));
    }
    if (this.#depth + 1 >= STEPS_AT_DEPTH.length || (!head.count.field && this.#depth > 0)) return;
    const key = entries.map((each) => Math.min(1, each.length)).join('');
    const firsts = entries.flatMap((each) => each.slice(0, 1));
    const bodies = searches.get(key) ?? new Search(firsts, used, this.#depth + 1, this.#work);
    searches.set(key, bodies);
    const tryBody = (index: number): void => {
      const body = bodies.beginning(index, bodies.nextCost);
      if (body && (body.items.length > 1 || (body.items[0]?.kind === 'list' && body.items[0].count.field)))
        this.#offer(from, { ...head, body: body.items }, cost + body.cost);
      const next = body?.cost ?? bodies.nextCost;
      if (!Number.isNaN(next)) this.#plan(from.cost + cost + next, () => tryBody(body ? index + 1 : index));
    };
    tryBody(0);
  }

  #offer(from: Beginning, item: Item, itemCost: number): void {
    const cost = from.cost + itemCost - (this.#depth === 0 ? testsBonus(from, item) : 0);
    this.#plan(cost, () => {
      const cursors = this.#read(item, from.cursors);
      if (!cursors) return;
      const key = cursors.map(nextFilled).join();
      const visits = (this.#visits.get(key) ?? 0) + 1;
      this.#visits.set(key, visits);
      const isWhole = cursors.every(isAtEnd);
      if (!isWhole && visits > WAYS_TO_A_PLACE) return;
      const next = { items: [...from.items, item], cursors, used: using(from.used, item), cost };
      this.#found.push(next);
      if (!isWhole && this.#found.length <= (STEPS_AT_DEPTH[this.#depth] as number)) this.#extend(next);
    });
  }

  #lines(cursors: readonly Cursor[], used: ReadonlySet<Field>): Guess<Item>[] {
    this.#work.left -= 200 + 10 * cursors.length;
    return guessLines(cursors, used);
  }

  #read(item: Item, cursors: readonly Cursor[]): Cursor[] | undefined {
    const moved: Cursor[] = [];
    for (const cursor of cursors) {
      const reader = new ShapeReader(cursor);
      const fits = reader.item(item);
      this.#work.left -= reader.work + 5;
      if (!fits) return undefined;
      moved.push(reader);
    }
    return moved;
  }
}

/** The ways in which a list that starts here could be counted or closed. */
function heads(cursors: readonly Cursor[], used: ReadonlySet<Field>, depth: number, before: number): Head[] {
  const counted = countTerms(cursors, used).filter(
    ({ guess }) =>
      guess.uses.length < 2 &&
      cursors.every(({ lines, line, scope, place }) => {
        const count = guess.value(scope, place);
        return count >= 0 && count <= lines.length - line;
      }),
  );
  const found: Head[] = unlike(counted, cursors).map(({ guess, cost }) => ({
    guess: { kind: 'list', count: guess },
    cost: 1.5 + cost * (guess.field ? 1 : 1.3) + orderCost(guess, cursors, before),
  }));
  const open = (until: readonly string[], cost: number): Head => ({
    guess: { kind: 'list', count: just(newField()), until },
    cost,
  });
  // A list that nothing counts must not swallow a first line that would have counted it.
  const swallowing = depth === 0 && before === 0 ? 2 : 0;
  for (const words of sentinels(cursors, depth)) found.push(open(words, 2.8 + depth));
  if (depth === 0) found.push(open([], 5.5 + swallowing + 1.5 * Math.min(cursors.length, 15)));
  const fixed = Math.min(...cursors.map(linesOfOneWidth));
  if (fixed >= 3) found.push({ guess: { kind: 'list', count: constant(fixed) }, cost: 6 + swallowing });
  if (fixed > 3 && cursors.length > 3 && depth === 0)
    found.push({ guess: { kind: 'list', count: constant(fixed - 1) }, cost: 7 + swallowing });
  return found;
}

/** Lists tend to come in the order of their counts, so the later a count, the less it suits an early list. */
function orderCost({ uses }: Term, [first]: readonly Cursor[], itemsBefore: number): number {
  let later = 0;
  for (let value = first?.scope; value && value.field !== uses[0]; value = value.before) later++;
  return (-0.01 * later) / (itemsBefore + 1);
}

/** Of terms that agree in every example, the two cheapest. */
function unlike(terms: readonly Guess<Term>[], cursors: readonly Cursor[]): Guess<Term>[] {
  const seen = new Map<string, number>();
  return cheapest(terms, terms.length).filter(({ guess }) => {
    const key = cursors.map(({ scope, place }) => guess.value(scope, place)).join();
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return (seen.get(key) as number) <= (guess.field ? 3 : 1);
  });
}

function sentinels(cursors: readonly Cursor[], depth: number): (readonly string[])[] {
  const lastOf = ({ lines }: Cursor): readonly string[] => lines.findLast((tokens) => tokens.length > 0) ?? [];
  const first = cursors[0] as Cursor;
  const last = lastOf(first);
  const endsAll = cursors.every((cursor) => isRest(lastOf(cursor), last));
  const found = depth === 0 && endsAll && (looksLikeSentinel(last) || cursors.length > 3) ? [last] : [];
  const next = first.lines.slice(first.line + 1, first.line + 200).find(looksLikeSentinel);
  const isInAll =
    next && cursors.every(({ lines, line }) => lines.some((each, at) => at >= line && isRest(each, next)));
  const isEvident = cursors.length > 3 || next?.join() !== '0';
  return next && isInAll && isEvident && !found.some((words) => isRest(words, next)) ? [...found, next] : found;
}

function linesOfOneWidth(cursor: Cursor): number {
  const from = nextFilled(cursor);
  let to = from;
  while (to < cursor.lines.length && cursor.lines[to]?.length === cursor.lines[from]?.length) to++;
  return to - from;
}

/** Where the first entries would start if each were one line. */
function entriesOf({ count, until }: Head['guess'], { lines, line, scope, place }: Cursor): Cursor[] {
  const total = Math.min(LINES_TO_GUESS_FROM, until ? lines.length : Number(count.value(scope, place)));
  const entries: Cursor[] = [];
  for (let next = line; entries.length < total; ) {
    const filled = nextFilled({ lines, line: next });
    const tokens = lines[filled];
    if (!tokens || (until && isRest(tokens, until))) break;
    entries.push({ lines, line: next, scope, place: entries.length + 1 });
    next = filled + 1;
  }
  return entries;
}

/** A few from each example. */
function spread(entries: readonly Cursor[][]): Cursor[] {
  const each = Math.max(4, Math.ceil(LINES_TO_GUESS_FROM / entries.length));
  return entries.flatMap((some) => some.slice(0, each));
}

function operations(entries: readonly Cursor[]): Guess<Item>[] {
  const lines = entries.map((cursor) => cursor.lines[nextFilled(cursor)] ?? []);
  const widths = new Map(lines.map((tokens) => [tokens[0] as string, tokens.length]));
  const isKind = (word: string): boolean => /^(\d|1[0-2]|[^\d\s-]\S{0,15}|-)$/.test(word);
  if (new Set(widths.values()).size < 2 || ![...widths.keys()].every(isKind)) return [];
  if (lines.some((tokens) => widths.get(tokens[0] as string) !== tokens.length || tokens.length > 8)) return [];
  const numbers = [...widths.keys()].map(Number).filter((number) => number > 0);
  const gaps = Math.max(0, ...numbers) - numbers.length;
  const mixing = numbers.length > 0 && [...widths.keys()].some((word) => !/^\d/.test(word)) ? 5 : 0;
  const neverRepeats =
    widths.size === lines.length &&
    numbers.length === 0 &&
    lines.some((tokens) => !tokens.some((token) => /\d/.test(token)) && tokens.length > 1);
  const kinds = [...widths.values()].reduce((sum, width) => sum + 0.4 + 0.4 * width, 0);
  return [
    {
      guess: { kind: 'choice', lines: [] },
      cost: 2 + kinds * (numbers.length > 0 ? 1.3 : 0.6) + gaps + mixing + (neverRepeats ? 4 : 0),
    },
  ];
}

/** Any number of lines of any number of values would fit every input. */
function explainsNothing(list: List): boolean {
  return (
    list.until?.length === 0 && (recordOf(list) ?? []).some((cell) => cell.kind === 'list' && cell.until?.length === 0)
  );
}

/** Of `n m` that are equal in every example, the second counts the edges. */
function edgesBonus(list: List, entries: readonly Cursor[]): number {
  const cells = recordOf(list) ?? [];
  if (cells.length < 2 || cells.some((cell) => cell.kind === 'list')) return 0;
  const areEdges = entries.every((cursor) => {
    let count = cursor.scope;
    while (count && count.field !== list.count.field) count = count.before;
    const vertices = count?.before?.number === count?.number ? (count?.number ?? -1) : -1;
    return cursor.lines[nextFilled(cursor)]?.slice(0, 2).every((token) => Number(token) <= vertices);
  });
  return areEdges ? -0.1 : 0;
}

/** A lone first number is likely to count what follows, even if it is always 1. */
function testsBonus({ items }: Beginning, next: Item): number {
  const [first] = items;
  const isLone = items.length === 1 && first?.kind === 'line' && first.cells.length === 1;
  return isLone && next.kind === 'list' && next.count.field === first.cells[0] ? 1.2 : 0;
}

function using(used: ReadonlySet<Field>, item: Item): ReadonlySet<Field> {
  const usesOf = (part: Item | Field): readonly Field[] => {
    if (part.kind === 'field') return part.length?.uses ?? [];
    if (part.kind === 'list') return [...part.count.uses, ...part.body.flatMap(usesOf)];
    return part.kind === 'line' ? part.cells.flatMap(usesOf) : [];
  };
  return new Set([...used, ...usesOf(item)]);
}
