import { UsageError } from '../base/errors.ts';
import type { Problem } from '../problem/types.ts';

/** These jobs make their own inputs. `purpose` is a verb, such as "scale". */
export function requireFormat({ id, modules, origin }: Problem, purpose: string): void {
  if (modules.format) return;
  const step =
    origin === 'workspace' ? `describe its input in generators/${id}/format.ts` : 'make one that has with judge new';
  throw new UsageError('no-format', `${id} has no format.ts, so there is nothing to ${purpose}: ${step}`);
}
