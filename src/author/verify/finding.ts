import type { Check } from './result.ts';

/** Undefined where a check does not apply to the problem. */
export type Finding = Omit<Check, 'name'> | undefined;

export function conclude([first, ...others]: string[], success: string): Finding {
  if (first === undefined) return { status: 'passed', message: success };
  return { status: 'failed', message: others.length > 0 ? `${first} (and ${others.length} more)` : first };
}
