import { UsageError } from './errors.ts';
import { formatBytes, MIB } from './units.ts';

/** What the judge refuses to take on, set well above anything that real problems need. */
export const CEILINGS = {
  sourceBytes: 4 * MIB,
  executableBytes: 256 * MIB,
  caseBytes: 512 * MIB,
  outputBytes: 1024 * MIB,
  cases: 100_000,
} as const;

export function refuseAbove(ceiling: number, size: number, subject: string, kind: string): void {
  if (size <= ceiling) return;
  throw new UsageError(
    'too-large',
    `${subject} is ${formatBytes(size)}: ${kind} may be ${formatBytes(ceiling)} at most`,
  );
}
