import { partsWithin, sequenceOf } from '../../description/parts.ts';
import type { Description, Node, Part, Repeat } from '../../description/tree.ts';
import { cheapest, countAt, type Guess, isPlain } from './counts.ts';
import { type Cursor, isAtEnd, type Lines, nextFilled, nextTokens, pastList } from './cursor.ts';
import { entriesOf, guessHeads, type Head, LINES_TO_GUESS_FROM } from './heads.ts';
import { guessLines, type LineGuess } from './lines.ts';
import { guessOperations } from './operations.ts';
import { countsIn, namesOf, recordOf, TOKEN } from './tokens.ts';

/** How many beginnings are extended: of the whole input, of a test, and of an entry within a test. */
const STEPS_AT_DEPTH = [300, 60, 12];
const MOST_LAYOUTS = 4;
const LEAST_LINE_COST = 1.5;
const WAYS_TO_A_PLACE = 4;
/** Counted in lines read and not timed, so that every machine finds the same layout. */
const WORK = { withFew: 400_000, withMany: 1_500_000, forRivals: 100_000, ofGuess: 200, ofList: 150 };
/** Layouts that cost this much more than the best are not worth a question to the validator. */
const MARGIN = 1.6;
const FLAT_MARGIN = 6;
/** So many leave no doubt about which number counts what. */
export const MANY_EXAMPLES = 10;

/** The first items of a layout, and where they leave each example. */
interface Beginning {
  readonly items: readonly Node[];
  readonly cursors: readonly Cursor[];
  /** The names that count something. */
  readonly used: ReadonlySet<string>;
  readonly cost: number;
}

/** The layouts that read all the examples, simplest first. `effort` is a share of the usual work. */
export function searchLayouts(examples: readonly Lines[], effort: number): Description[] {
  const cursors = examples.map((lines) => ({ lines, line: 0, known: new Map() }));
  const areMany = examples.length >= MANY_EXAMPLES;
  const work = { left: effort * (areMany ? WORK.withMany : WORK.withFew) };
  const search = new Search(cursors, new Set(), 0, work);
  const whole: Beginning[] = [];
  for (let index = 0, mostCost = Number.POSITIVE_INFINITY; whole.length < MOST_LAYOUTS; index++) {
    const each = search.beginning(index, mostCost);
    if (!each) break;
    if (!each.cursors.every(isAtEnd)) continue;
    work.left = Math.min(work.left, effort * WORK.forRivals);
    const [first, more] = each.items;
    const list = first?.kind === 'repeat' && !more ? first : undefined;
    // Tests of `n a b` and n lines of three read as one long list too. But counts do not come out right by chance.
    const isFlat = list?.until && recordOf(list).some((cell) => cell.kind === 'value' && cell.type === TOKEN);
    if (whole.length === 0) mostCost = each.cost + (areMany ? (isFlat ? FLAT_MARGIN : 0) : MARGIN);
    else if (areMany && list?.body.kind === 'sequence' && list.body.parts.some(isCountedList))
      return [sequenceOf('\n', each.items)];
    if (!areMany || whole.length === 0) whole.push(each);
  }
  return cheapest(whole, MOST_LAYOUTS).map(({ items }) => sequenceOf('\n', items));
}

function isCountedList(part: Part | undefined): boolean {
  return part?.kind === 'repeat' && !part.until && isPlain(part.count);
}

/** Finds the ways to begin, cheapest first, and does no work for one before all cheaper ones are known. */
class Search {
  readonly #found: Beginning[] = [];
  readonly #agenda: Guess<() => void>[] = [];
  readonly #visits = new Map<string, number>();
  readonly #depth: number;
  readonly #work: { left: number };

  constructor(cursors: readonly Cursor[], used: ReadonlySet<string>, depth: number, work: { left: number }) {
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
    return this.#work.left < 0 ? Number.NaN : (this.#agenda.at(-1)?.cost ?? Number.NaN);
  }

  #plan(cost: number, task: () => void): void {
    const after = this.#agenda.findLastIndex((other) => other.cost > cost);
    this.#agenda.splice(after + 1, 0, { cost, guess: task });
  }

  #extend(from: Beginning): void {
    const { cursors, used, items } = from;
    for (const line of this.#lines(cursors, used)) this.#offer(from, line.guess, line.cost, () => line.cursors);
    const searches = new Map<string, Search>();
    for (const head of guessHeads(cursors, used, this.#depth, items.length))
      this.#plan(from.cost + head.cost + LEAST_LINE_COST, () => this.#fill(from, head, searches));
  }

  /** Tries each body for a list: one line, guessed from many entries, or several items, guessed from the first. */
  #fill(from: Beginning, { guess: head, cost }: Guess<Head>, searches: Map<string, Search>): void {
    const used = new Set([...from.used, ...namesOf(head.count)]);
    const entries = from.cursors.map((cursor) => entriesOf(head, cursor));
    const lines = entries.flatMap((some) =>
      some.slice(0, Math.max(4, Math.ceil(LINES_TO_GUESS_FROM / entries.length))),
    );
    if (lines.length === 0) return;
    const offer = (items: readonly Node[], bodyCost: number): void => {
      const list: Repeat = { kind: 'repeat', joint: '\n', ...head, body: sequenceOf('\n', items) };
      const bonus = edgesBonus(list, lines) + (this.#depth === 0 ? testsBonus(from, list) : 0);
      if (!explainsNothing(list))
        this.#offer(from, list, cost + bodyCost - bonus, () => this.#read(list, from.cursors));
    };
    for (const line of [...this.#lines(lines, used), ...guessOperations(lines)]) offer([line.guess], line.cost);
    if (this.#depth + 1 >= STEPS_AT_DEPTH.length || (!isPlain(head.count) && this.#depth > 0)) return;
    const key = entries.map((each) => Math.min(1, each.length)).join('');
    const firsts = entries.flatMap((each) => each.slice(0, 1));
    const bodies = searches.get(key) ?? new Search(firsts, used, this.#depth + 1, this.#work);
    searches.set(key, bodies);
    const tryBody = (index: number): void => {
      const body = bodies.beginning(index, bodies.nextCost);
      const [first, more] = body?.items ?? [];
      if (body && (more || (first?.kind === 'repeat' && isPlain(first.count)))) offer(body.items, body.cost);
      const next = body?.cost ?? bodies.nextCost;
      if (!Number.isNaN(next)) this.#plan(from.cost + cost + next, () => tryBody(body ? index + 1 : index));
    };
    tryBody(0);
  }

  #offer(from: Beginning, item: Node, itemCost: number, read: () => readonly Cursor[] | undefined): void {
    const cost = from.cost + itemCost;
    this.#plan(cost, () => {
      const cursors = read();
      if (!cursors) return;
      const key = cursors.map(nextFilled).join();
      const visits = (this.#visits.get(key) ?? 0) + 1;
      this.#visits.set(key, visits);
      const isWhole = cursors.every(isAtEnd);
      if (!isWhole && visits > WAYS_TO_A_PLACE) return;
      const next = { items: [...from.items, item], cursors, used: new Set([...from.used, ...countsIn(item)]), cost };
      this.#found.push(next);
      if (!isWhole && this.#found.length <= (STEPS_AT_DEPTH[this.#depth] as number)) this.#extend(next);
    });
  }

  #lines(cursors: readonly Cursor[], used: ReadonlySet<string>): LineGuess[] {
    this.#work.left -= WORK.ofGuess;
    return guessLines(cursors, used, this.#work);
  }

  #read(list: Repeat, cursors: readonly Cursor[]): Cursor[] | undefined {
    const moved = pastList(list, cursors);
    const read = cursors.slice(0, moved ? undefined : 1);
    this.#work.left -= read.reduce((sum, { lines, line }) => sum + lines.length - line, WORK.ofList);
    return moved;
  }
}

/** Any number of lines of any number of values would fit every input. */
function explainsNothing(list: Repeat): boolean {
  const isOpen = (part: Part): boolean =>
    part.kind === 'repeat' && part.until?.length === 0 && part.body.kind === 'value' && part.body.type === TOKEN;
  return list.until?.length === 0 && partsWithin(list.body).some(isOpen);
}

/** A lone first number is likely to count what follows, even if it is always 1. */
function testsBonus({ items: [first, more] }: Beginning, { count }: Repeat): number {
  const [only, second] = first?.kind === 'sequence' && !more ? first.parts : [];
  return only?.kind === 'value' && !second && count.kind === 'name' && count.name === only.name ? 1.2 : 0;
}

/** Of `n m` that are equal in every example, the second counts the edges. */
function edgesBonus(list: Repeat, entries: readonly Cursor[]): number {
  const [cells, { count }] = [recordOf(list), list];
  if (cells.length < 2 || cells.some((cell) => cell.kind !== 'value') || count.kind !== 'name') return 0;
  const areEdges = entries.every((entry) => {
    const names = [...entry.known.keys()].filter((name) => name !== 'i');
    const vertices = Number(entry.known.get(names[names.indexOf(count.name) - 1] ?? ''));
    const ends = nextTokens(entry).slice(0, 2);
    return vertices === countAt(count, entry) && ends.every((end) => Number(end) <= vertices);
  });
  return areEdges ? 0.1 : 0;
}
