import type { Fields } from '../bound.ts';
import type { Draw } from '../refit.ts';
import type { Block } from './block.ts';
import { feedRecords, feedSingles } from './feed.ts';
import { Operation } from './operation.ts';
import type { Across, Tally } from './tally.ts';

/** A record that breaks a rule is drawn again alone; a long list would never be valid all at once. */
const REDRAWS = 30;
/** What the tests after the first may take together, where no sum is capped. */
const LATER_TESTS_BYTES = 10_000_000;

export type Fill = (index: number, entry: Fields, tally: Tally) => void;

export interface EntryPlan {
  readonly body: Block;
  readonly across: Across;
  readonly count: number;
  /** The list cannot end before this many entries. */
  readonly fewest: number;
}

/** Draws the entries of one list, one after another, within its caps. */
export function drawEntries(plan: EntryPlan, outer: Draw, fields: Fields): Fill {
  const { body, across, count, fewest } = plan;
  const { caps } = across;
  const [first] = body.parts;
  const mixed = first instanceof Operation ? { ...outer, mix: first.drawMix(outer) } : outer;
  const areTests = body.hasLengths && !(first instanceof Operation);
  const draw = { ...mixed, feed: areTests ? feedSingles(body, mixed) : feedRecords(body, count, across, mixed) };
  const { room } = draw;
  // A sum is spent on a few big test cases, or shared out among all of them.
  const even = caps.length > 0 && (draw.shape?.evenTests ?? (draw.lengths !== 'max' && draw.rng.chance(0.5)));
  const least = room === undefined || caps.length === 0 ? [] : leastCosts(plan, draw, fields);

  return (index, entry, tally) => {
    const shares = tally.left.map((left, cap) =>
      even ? Math.floor(left / (count - index)) : left - (least[cap] ?? 0) * Math.max(0, fewest - index - 1),
    );
    let own: Draw = draw;
    if (caps.length > 0) {
      const budget = { ...draw.budget };
      // Backwards, since the cap that a subtask adds comes before the looser one on the same field.
      for (let cap = caps.length - 1; cap >= 0; cap--) budget[caps[cap]?.field ?? ''] = shares[cap] as number;
      own = { ...draw, budget };
    }
    const sized = room !== undefined && body.hasLengths;
    if (sized) body.copy({}, entry);
    if (sized && draw.shape?.evenTests) own = { ...own, room: { bytes: LATER_TESTS_BYTES / 4 / count } };
    body.random(own, entry);
    const overspent = (): boolean => caps.some((cap, at) => cap.of(entry) > (shares[at] as number));
    while (room !== undefined && own.maxSize > 1 && overspent()) {
      own = { ...own, maxSize: Math.floor(Math.min(own.maxSize / 2, Math.max(...shares))) };
      body.random(own, entry);
    }
    for (let redraws = 0; redraws < REDRAWS && (body.check(entry) ?? tally.repeated(entry)); redraws++) {
      body.random({ ...own, values: undefined, feed: tally.repeated(entry) && scatter(body, own) }, entry);
    }
    if (sized) room.bytes = Math.min(room.bytes - body.bytes(entry), LATER_TESTS_BYTES);
  };
}

/** What the smallest entry costs, which each of those still to come must be left. */
function leastCosts({ body, across }: EntryPlan, draw: Draw, fields: Fields): number[] {
  const entry = { ...fields };
  body.random({ rng: draw.rng, maxSize: 1, lengths: 'min', values: 'min', room: { bytes: 0 } }, entry);
  return across.caps.map((cap) => cap.of(entry) || 0);
}

/** Uniform values: the usual draws favour the bounds, which a list of distinct records soon uses up. */
function scatter(body: Block, draw: Draw): Draw['feed'] {
  const free = { ...draw, shape: {} };
  return (label, fields) =>
    body.columns
      .find((column) => column.label === label)
      ?.item.domain(fields)
      .uniform(free);
}
