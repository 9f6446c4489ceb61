import type { TestContext } from 'vitest';
import { which } from '../../src/run/which.ts';

/** Skips the test, with the reason, if a command is missing. In CI nothing may be missing. */
export function needs(context: TestContext, ...commands: string[]) {
  const missing = commands.filter((command) => !which(command));
  needsThat(context, missing.length === 0, `${missing.join(', ')} not on PATH`);
}

export function needsThat(context: TestContext, condition: unknown, otherwise: string) {
  if (condition) return;
  if (process.env.CI) throw new Error(otherwise);
  context.skip(otherwise);
}
