import { readFileSync } from 'node:fs';
import { type CheckerInput, type Outcome, outcomeOfFunction } from './outcome.ts';

/** Calls the checker that a module exports. Throws if it is not one. */
export function callChecker(module: Record<string, unknown>, files: CheckerInput): Outcome {
  const check = (module.check ?? module.default ?? module) as (files: CheckerInput) => unknown;
  if (check.length > 1) throw new Error('it must take one argument: { input, output, answer }');
  const outcome = outcomeOfFunction(check(files));
  if (outcome) return outcome;
  throw new Error('it must return true, false, or { ok, message, score } with a score from 0 to 1');
}

/**
 * The same as a program, `INPUT OUTPUT ANSWER`, for a queue's worker and for an exported package. No checker protocol
 * can say "rejected, with 0.3 of the score", so its last line is `[verdict, message, share]` in JSON.
 */
export function runAsProgram(module: Record<string, unknown>): void {
  const [input = '', output = '', answer = ''] = process.argv.slice(-3).map((file) => readFileSync(file, 'utf8'));
  const { verdict, message, share = null } = callChecker(module, { input, output, answer });
  process.stdout.write(`\n${JSON.stringify([verdict, message, share])}`, () => process.exit(0));
}

/** Reads that line. The checker may have printed something of its own before it. */
export function outcomeOfProgram(stdout: string): Outcome | undefined {
  try {
    const [verdict, message, share] = JSON.parse(stdout.slice(stdout.lastIndexOf('\n') + 1));
    return outcomeOfFunction({ ok: verdict === 'AC', message, score: share ?? undefined });
  } catch {
    return undefined;
  }
}
