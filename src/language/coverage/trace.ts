/**
 * A trace is a table of doubles with one row for each site of the program: a statement, a block or a comparison.
 * Every tracer writes these columns.
 */
export const COLUMN = {
  /** In the program's main file; 0 elsewhere. */
  line: 0,
  hits: 1,
  /** Of a comparison's hits: how many found its sides equal, and how many the left side less. */
  equal: 2,
  less: 3,
  /** The nearest unequal sides; `left` is infinite if there were none. A letter is its code. */
  left: 4,
  right: 5,
} as const;

export const ROW_SIZE = 6;

/** A copy, since doubles must be aligned. */
export function tableOf(trace: Buffer): Float64Array {
  const table = new Float64Array(Math.floor(trace.length / Float64Array.BYTES_PER_ELEMENT));
  trace.copy(new Uint8Array(table.buffer));
  return table;
}
