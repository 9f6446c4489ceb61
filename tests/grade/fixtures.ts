import { randomUUID } from 'node:crypto';
import type { GradedSubmission } from '../../src/grade/result.ts';

export const RIGHT = 'read a b; echo $((a + b))\n';
export const WRONG = 'read a b; echo $((a * b))\n';

/** Two cases in `t/`. `WRONG` passes the first only. */
export function sums() {
  // Stored results are found by content, so each test's cases differ from every other's.
  return { 't/1.in': `2 2\n${randomUUID()}\n`, 't/1.out': '4\n', 't/2.in': '1 2\n', 't/2.out': '3\n' };
}

/** An interactive problem `p` whose checker compares the reply with the reference's. */
export const TALKING = {
  'judge.config.json': '{"version":1}',
  'cases/p/1.in': '1 2\n',
  'reference/p/interactor.sh': 'cat "$1"; read reply; echo "$reply" > "$2"',
  'reference/p/checker.sh': 'cmp -s "$2" "$3"',
  'reference/p/solution.sh': RIGHT,
  's/a.sh': RIGHT,
  's/b.sh': WRONG,
};

export function byPath<Field extends keyof GradedSubmission>(
  result: { submissions: GradedSubmission[] },
  field: Field,
) {
  return Object.fromEntries(result.submissions.map((row) => [row.path.normalize('NFC'), row[field]]));
}

export function reasons(result: { skipped: { path: string; reason: string }[] }) {
  return Object.fromEntries(result.skipped.map(({ path, reason }) => [path, reason]));
}
