import type { Shape } from '../shape.ts';
import type { HardCase, RandomStyle, Side } from '../types.ts';
import { shapeOf } from './catalog.ts';
import { besidePowers } from './lists.ts';
import { mayBeFactored } from './numbers.ts';
import type { Slot, Slots } from './slots.ts';

/** Of lengths, single values or kinds of operation, only the first few get cases of their own. */
const FEW = 4;

type StyleOf = (killers: readonly string[]) => RandomStyle;

/** Each length at its ends, very many tests, each mix of operations; and with no lengths, each value at its ends. */
export function boundaryCases(slots: Slots, styleOf: StyleOf): HardCase[] {
  const { tests } = slots;
  const lengths = slots.lengths.slice(0, FEW);
  if (lengths.length + tests.length === 0) return valueEnds(slots.singles);
  const oneTest = Object.fromEntries(tests.map(({ label }) => [label, 'min' as const]));
  const withLeast = (name: string, least: readonly Slot[]): HardCase => {
    const shape = { ends: { ...oneTest, ...pins(least, 'min') } };
    return { name, style: { lengths: 'max', shape }, scales: false };
  };
  const others = (slot: Slot): Slot[] => slots.lengths.filter((each) => each !== slot);
  return [
    { name: 'smallest', style: { lengths: 'min', values: 'min', shape: {} }, scales: false },
    ...(lengths.length > 1 ? lengths.map((slot) => withLeast(`least-${slot.name}`, [slot])) : []),
    ...(lengths.length > 2 ? lengths.map((slot) => withLeast(`only-${slot.name}`, others(slot))) : []),
    ...(tests.length > 0
      ? [{ name: 'many-tests', style: { lengths: 'max', shape: { evenTests: true } }, scales: false } as const]
      : []),
    ...mixes(slots.operations, styleOf),
  ];
}

function valueEnds(singles: readonly Slot[]): HardCase[] {
  const pinned = (name: string, slot: Slot, side: Side): HardCase => ({
    name: `${name}-${slot.name}`,
    style: { values: side === 'min' ? 'max' : 'min', shape: { ends: pins([slot], side) } },
    scales: false,
  });
  const few = singles.slice(0, FEW);
  const powers = singles.some(({ domain }) => besidePowers(domain).length > 0) ? [1, 2, 3] : [];
  const factored = singles.some(({ domain }) => mayBeFactored(domain)) ? ['prime', 'composite'] : [];
  return [
    ...(few.length > 1 ? few.map((slot) => pinned('least', slot, 'min')) : []),
    ...(few.length > 2 ? few.map((slot) => pinned('greatest', slot, 'max')) : []),
    ...powers.map((number) => ({
      name: `beside-powers-${number}`,
      style: { shape: shapeOf(['beside-powers']) },
      scales: false,
    })),
    ...factored.map((name) => ({ name, style: { shape: shapeOf([name]) }, scales: false })),
  ];
}

/** Nearly all of one kind; and the kinds in turn, which builds a structure up before it is asked about. */
function mixes(kinds: number, styleOf: StyleOf): HardCase[] {
  if (kinds < 2) return [];
  const { shape } = styleOf(['widest']);
  const mixed = (name: string, operations: Shape['operations']): HardCase => ({
    name,
    style: { lengths: 'max', shape: { ...shape, operations } },
    scales: true,
  });
  const mostly = Array.from({ length: Math.min(kinds, FEW) }, (_, kind) =>
    mixed(`mostly-${kind + 1}`, (words, _index, _count, rng) => (rng.chance(0.9) && words[kind]) || rng.pick(words)),
  );
  return [
    ...mostly,
    mixed('in-turn', (words, index, count) => words[Math.floor((index * words.length) / count)] as string),
  ];
}

function pins(slots: readonly Slot[], side: Side): Record<string, Side> {
  return Object.fromEntries(slots.map(({ column }) => [column.label, side]));
}
