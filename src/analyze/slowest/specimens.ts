import { writeFileSync } from 'node:fs';
import { keyOf } from '../../cache/hash.ts';
import { createRng, type Format, type Rng, type Scalar } from '../../format/index.ts';
import type { InputRecipe, LoadedModules } from '../../problem/modules/loaded.ts';

/** How to make an input: by a generator or from an earlier input, and then with some fields changed. */
export interface Order {
  from: InputRecipe | { parent: number };
  /** Each as a share of its range, which means the same whatever the fields before it have become. */
  fields: Record<string, number>;
  /** How many small changes to make in its values. */
  edits: number;
  seed: string;
}

/** Typed inputs stay in the worker thread: a large one costs more to send than to change. */
const values = new Map<number, unknown>();
const seen = new Set<string>();

export const specimenCalls = {
  /** Writes a valid input and returns its fields; undefined if the order gives one that was made before. */
  makeSpecimen(modules: LoadedModules, id: number, order: Order, path: string): Scalar[] | undefined {
    const start = 'parent' in order.from ? values.get(order.from.parent) : modules.make(order.from);
    const value = modules.withFormat((format) => change(format, start, order, createRng(order.seed)));
    const text = modules.print(value);
    const key = keyOf(text);
    if (seen.has(key)) return undefined;
    seen.add(key);
    values.set(id, value);
    writeFileSync(path, text);
    return modules.withFormat((format) => format.scalars(value));
  },

  forgetSpecimen(_: LoadedModules, id: number): void {
    values.delete(id);
  },
};

function change(format: Format, start: unknown, { fields, edits }: Order, rng: Rng): unknown {
  let value = start;
  for (const { name } of Object.keys(fields).length > 0 ? format.scalars(start) : []) {
    const share = fields[name];
    const scalar = share === undefined ? undefined : format.scalars(value).find((each) => each.name === name);
    if (!scalar || share === undefined) continue;
    const to = scalar.min + Math.round(share * (scalar.max - scalar.min));
    if (to !== scalar.value) value = format.withScalar(value, name, to, rng) ?? value;
  }
  for (let edit = 0; edit < edits; edit++) value = format.mutate(value, rng, format.maxSize) ?? value;
  return value;
}
