import { type Content, discard, EMPTY, textOf } from '../../base/content.ts';
import { JudgeFault } from '../../base/errors.ts';
import { type Outcome, outcomeOfFunction } from '../../check/outcome.ts';
import type { Program } from '../../language/types.ts';
import type { Jury } from '../../problem/jury.ts';
import { bundle } from '../../problem/modules/bundle.ts';
import { ruleOnRun } from '../../run/verdict.ts';

/**
 * Wraps a function checker in a program, so that a worker can confine it. Neither checker protocol can say all that
 * a function can, such as "rejected, with 0.3 of the score", so the program prints the function's own result.
 */
export async function checkerProgram(path: string): Promise<Content> {
  return bundle(`
    const { readFileSync } = require('node:fs');
    const checker = require(${JSON.stringify(path)});
    const [input, output, answer] = ['input', 'output', 'answer'].map((name) => readFileSync(name, 'utf8'));
    const result = (checker.check ?? checker.default ?? checker)({ input, output, answer });
    process.stdout.write('\\n' + JSON.stringify(result ?? null), () => process.exit(0));
  `);
}

export async function runCheckerProgram(
  jury: Jury,
  program: Program,
  files: Record<'input' | 'output' | 'answer', Content>,
): Promise<Outcome> {
  const facts = await jury.builder.pool.run(jury.launchOf(program), { stdin: EMPTY, files });
  try {
    if (ruleOnRun(facts, jury.limits)) throw jury.faultOf(program, 'the checker', facts);
    const outcome = outcomeOfFunction(lastLineAsJson(textOf(facts.stdout)));
    if (outcome) return outcome;
    throw new JudgeFault(
      'problem-code',
      `the checker ${program.source.name} must return true, false, or { ok, message, score } with a score from 0 to 1`,
    );
  } finally {
    discard(facts.stdout);
  }
}

/** The checker may have printed something of its own before it. */
function lastLineAsJson(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.lastIndexOf('\n') + 1));
  } catch {
    return undefined;
  }
}
