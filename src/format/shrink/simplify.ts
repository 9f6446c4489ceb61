import type { Cell } from '../anatomy.ts';
import { sequence } from '../refit.ts';
import type { Pass, Search, Steps } from './search.ts';

/** Where a value is: cells themselves go stale with every kept candidate. */
type Address = readonly [series: number, index: number];

const FEW_FOR_PAIRS = 24;
const FEW_FOR_GROUPS = 2000;
/** Up to this distance every value is tried; beyond it, failing is taken to be monotonic. */
const NEAR = 8n;

/** Sets whole fields, then ever shorter runs of values, to the simplest: a maze loses the walls that play no part. */
export function flattenBlocks(finest: number): Pass {
  return function* (search) {
    for (let which = 0; which < search.anatomy.series.length; which++) {
      const length = search.anatomy.series[which]?.length ?? 0;
      for (let parts = 1; parts <= finest && parts < 2 * length; parts *= 2) {
        const size = Math.ceil(length / parts);
        for (let from = 0; from < length && !search.stalled; from += size) yield* flatten(search, which, from, size);
      }
    }
  };
}

function* flatten(search: Search, which: number, from: number, size: number): Steps {
  const series = search.anatomy.series[which];
  if (series === undefined) return;
  const to = Math.min(series.length, from + size);
  let flat = true;
  series.each(from, to, (holder, key, domain) => {
    flat &&= holder[key] === domain.simplest;
  });
  if (flat) return;
  yield* search.attempt({
    change: (set) =>
      series.each(from, to, (holder, key, { simplest }) => {
        if (holder[key] !== simplest) set(holder, key, simplest);
      }),
  });
}

/** Lowers each value alone: 731 becomes 100 if the bug needs three digits, and a string loses letters. */
export function* lowerEach(search: Search): Steps {
  for (let which = 0; which < search.anatomy.series.length; which++) {
    for (let index = 0; index < (search.anatomy.series[which]?.length ?? 0) && !search.stalled; index++) {
      yield* lowerTogether(search, [[which, index]]);
      while (yield* takeShortcut(search, [which, index]));
    }
  }
}

/** Lowers equal values as one: a bug that needs a repeat takes `[7, 3, 7]` to `[0, 3, 0]`. */
export function* lowerEqual(search: Search): Steps {
  const groups = new Map<unknown, Address[]>();
  for (const address of addresses(search, FEW_FOR_GROUPS)) {
    const value = cellAt(search, address)?.value;
    if (!groups.get(value)?.push(address)) groups.set(value, [address]);
  }
  for (const group of groups.values()) {
    if (group.length < 2) continue;
    yield* lowerTogether(search, group);
    while (yield* takeShortcut(search, ...group));
  }
}

/** Halves all the values, or those of one field: a bug that is about proportions takes `[900, 600]` to `[3, 2]`. */
export function* halveTogether(search: Search): Steps {
  for (let only = -1; only < search.anatomy.series.length; only++) {
    for (let isKept = true; isKept; ) {
      const group = addresses(search, FEW_FOR_GROUPS).filter(([series]) => only < 0 || series === only);
      const halves = group.map((address) => {
        const { domain, value } = cellAt(search, address) as Cell;
        const distance = domain.distance(value);
        return distance > NEAR ? domain.lower(value, distance / 2n) : value;
      });
      isKept = group.length > 1 && (yield* assign(search, group, (member) => halves[member]));
    }
  }
}

/** Tries each of the smallest values, which bisection can miss: a bug that needs `k % 7 == 4` takes 4806 to 4. */
export function* lowerToSmall(search: Search): Steps {
  for (const address of addresses(search, FEW_FOR_PAIRS)) {
    const { domain, value } = cellAt(search, address) ?? {};
    const room = domain?.distance(value) ?? 0n;
    for (let short = 3n; room > 2n * NEAR && short <= 2n * NEAR; short++) {
      if (yield* assign(search, [address], () => domain?.lower(value, room - short))) break;
    }
  }
}

/** Shifts a whole field: a bug that needs consecutive values takes `[57, 58, 59]` to `[0, 1, 2]`. */
export function* lowerSeries(search: Search): Steps {
  const all = addresses(search, FEW_FOR_GROUPS);
  for (let which = 0; which < search.anatomy.series.length; which++) {
    const members = all.filter(([series]) => series === which);
    if (members.length > 2) yield* lowerTogether(search, members);
  }
}

/** Shifts any two values: a start and a target move towards the corner and keep their distance. */
export function* lowerPairs(search: Search): Steps {
  const all = addresses(search, FEW_FOR_PAIRS);
  for (const [index, first] of all.entries()) {
    for (const second of all.slice(index + 1)) yield* lowerTogether(search, [first, second]);
  }
}

/** Moves all the values the same number of steps, as many as still fail. */
function* lowerTogether(search: Search, group: readonly Address[]): Steps {
  const origins = group.flatMap((address) => cellAt(search, address) ?? []);
  if (origins.length < group.length) return;
  const [room = 0n] = origins.map(({ domain, value }) => domain.distance(value)).sort((a, b) => Number(a - b));
  const move = (steps: bigint): Steps<boolean> =>
    assign(search, group, (member) => origins[member]?.domain.lower(origins[member].value, steps));
  const tried = room <= NEAR ? room : 3n;
  for (let short = 0n; short < tried; short++) if (yield* move(room - short)) return;
  if (room <= NEAR) return;
  // If neither of the two smallest moves fails, bisecting would spend up to 60 runs to find nothing, mostly.
  let kept = (yield* move(room / 2n)) ? room / 2n : (yield* move(1n)) ? 1n : (yield* move(2n)) ? 2n : 0n;
  if (kept === 0n) return;
  const stride = kept === 2n ? 2n : 1n;
  for (let refused = room; refused - kept > stride; ) {
    const steps = kept + ((refused - kept + stride - 1n) / (2n * stride)) * stride;
    const next = steps === kept ? kept + stride : steps;
    if (yield* move(next)) kept = next;
    else refused = next;
  }
}

/** Tries the first value's shortcuts on the whole group. */
function* takeShortcut(search: Search, ...group: Address[]): Steps<boolean> {
  const cell = group[0] && cellAt(search, group[0]);
  if (cell === undefined) return false;
  for (const simpler of cell.domain.shortcuts(cell.value)) {
    if (search.stalled) break;
    if (yield* assign(search, group, () => simpler)) return true;
  }
  return false;
}

function assign(search: Search, group: readonly Address[], valueFor: (member: number) => unknown): Steps<boolean> {
  return search.attempt({
    change: (set) =>
      group.forEach((address, member) => {
        const cell = cellAt(search, address);
        const value = valueFor(member);
        if (cell !== undefined && cell.domain.fault(value) === undefined) set(cell.holder, cell.key, value);
      }),
  });
}

/** The values that are not yet the simplest, or none if there are more than `most`. */
function addresses(search: Search, most: number): Address[] {
  if (search.size > FEW_FOR_GROUPS) return [];
  const found = search.anatomy.series.flatMap((series, which) =>
    sequence(series.length, (index): Address => [which, index]).filter(([, index]) => {
      const { domain, value } = series.at(index);
      return value !== domain.simplest;
    }),
  );
  return found.length > most ? [] : found;
}

function cellAt(search: Search, [which, index]: Address): Cell | undefined {
  const series = search.anatomy.series[which];
  return series !== undefined && index < series.length ? series.at(index) : undefined;
}
