import { UsageError } from '../base/errors.ts';
import { remember } from '../base/memo.ts';
import type { DescribedInputs } from '../inputs/described.ts';
import type { SizedGenerator } from '../inputs/types.ts';
import type { Reading, Stopwatch } from './stopwatch.ts';

/** One generator's inputs, as one program sees them. */
export interface Family {
  name: string;
  size: SizedGenerator['size'];
  /** It draws nothing at random. */
  isSteady: boolean;
  time(size: number, capMs: number): Promise<Reading>;
}

/** A program and everything that it can be timed on. */
export interface Course {
  families: Family[];
  /** On the smallest valid input, which leaves only the cost of starting. */
  timeStartup(capMs: number): Promise<Reading>;
}

/** Fewer sizes than this make no curve. */
const MIN_SIZES = 5;
/** Random generators vary their shape from size to size, so they join only where worst cases are this few. */
const FEW_FAMILIES = 3;
/** Large enough that two random inputs differ. */
const SAMPLE_SIZE = 20;

/** Returns a function that lays out the problem's inputs for a stopwatch. Each input is made once. */
export async function planCourses(
  id: string,
  inputs: DescribedInputs,
  seed: string,
  folder: string,
): Promise<(watch: Stopwatch) => Course> {
  const { generators, minSize } = await inputs.sizes();
  const scalable = generators.filter(({ size }) => size.max - size.min + 1 >= MIN_SIZES);
  if (scalable.length === 0) {
    throw new UsageError(
      'nothing-to-scale',
      `the inputs of ${id} hardly vary in size, so there is nothing to scale: give a generator a size range, or try judge slowest`,
    );
  }
  const worst = scalable.filter(({ kind }) => kind === 'worst');
  const chosen = worst.length > FEW_FAMILIES ? worst : scalable.toReversed();

  const steady = new Set<string>();
  for (const { name: generator, size } of chosen) {
    const make = async (draw: string): Promise<string> =>
      String(await inputs.make({ generator, size: Math.min(size.max, size.min + SAMPLE_SIZE), seed: draw }));
    if ((await make('one')) === (await make('other'))) steady.add(generator);
  }

  const files = new Map<string, Promise<{ path: string }>>();
  const input = (generator: string, size: number): Promise<{ path: string }> =>
    remember(files, `${generator} ${size}`, async () => {
      const path = `${folder}/${generator}-${size}.in`;
      if (await inputs.make({ generator, size, seed }, path)) return { path };
      throw new UsageError('nothing-to-scale', `the validator rejects the ${generator} inputs of size ${size}`);
    });
  return (watch) => ({
    families: chosen.map(({ name, size }) => ({
      name,
      size,
      isSteady: steady.has(name),
      time: async (at, capMs) => watch(await input(name, at), capMs),
    })),
    timeStartup: async (capMs) => watch(await input('default', minSize), capMs),
  });
}

/** The nearest size that a family has. */
export function sizeIn({ size }: Family, wanted: number): number {
  return Math.min(size.max, Math.max(size.min, Math.round(wanted)));
}

/** The next size to try when a run had to be stopped: far down from a large size, and gently from a small one. */
export function stepDown(size: number): number {
  return Math.floor(size / Math.max(1.3, size ** 0.2));
}

/** Running out of time, memory or output says that an input is heavy; a crash says nothing about cost. */
export function hasCrashed({ stop }: Reading): boolean {
  return stop?.verdict === 'RE';
}
