import type { Field } from '../declared.ts';
import type { Block } from '../parts/block.ts';
import type { Format } from '../types.ts';

export function findHardCases(
  _block: Block,
  _fields: readonly Field[],
): { cases: Format['hardCases']; killers: Format['killers'] } {
  return { cases: [], killers: {} };
}
