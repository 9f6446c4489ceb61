import { type Content, discard, EMPTY, sizeOf } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import type { Outcome } from '../check/outcome.ts';
import type { CountedProgram } from '../language/counting/counter.ts';
import { type Steps, stepsBeyond, stepsIn, totalOf } from '../language/counting/steps.ts';
import { settingsLike } from '../problem/types.ts';
import type { Facts } from '../run/types.ts';
import { ruleOnRun } from '../run/verdict.ts';
import type { BuiltSubmission } from './built-submission.ts';

/** What one run cost. */
export interface Cost {
  /** The program's work past start-up. From a count, it is the steps at a fixed rate, and so the same on any machine. */
  workMs: number;
  /** The same for reading the input, which a count leaves out. */
  readingMs: number;
  cpuMs: number;
  /** The steps past start-up, and their time at the fixed rate. Absent if the run was only timed. */
  counted?: { steps: Steps; ms: number };
  /** Why the run did not finish well. TLE means that it passed its cap, and `workMs` is then only a lower bound. */
  stop?: Pick<Outcome, 'verdict' | 'message'>;
}

/** Measures one cold run, and ends it once its work passes `capMs`. The output is checked if there is an answer. */
export type Meter = (input: Content, capMs: number, answer?: Content) => Promise<Cost>;

/** A counted run that takes this many times longer than its steps explain is doing work that the counter cannot see. */
const UNEXPLAINED = 4;

export function clockMeter(submission: BuiltSubmission, startupMs: number): Meter {
  return async (input, capMs, answer) => {
    const { facts, stop } = await runFor(submission, 1.5 * startupMs + capMs, input, answer);
    return { workMs: Math.max(0, facts.cpuMs - startupMs), readingMs: 0, cpuMs: facts.cpuMs, stop };
  };
}

/** `startup` holds the steps that every run takes, which are then left out. */
export function stepMeter(submission: BuiltSubmission, counted: CountedProgram, startup: Steps = new Map()): Meter {
  const { stepsPerMs, startupMs, byteMs } = counted.counter;
  const startupSteps = totalOf(startup);
  return async (input, capMs, answer) => {
    const mostSteps = startupSteps + Math.ceil(capMs * stepsPerMs);
    const readingMs = byteMs * sizeOf(input);
    const besidesMs = startupMs + startupSteps / stepsPerMs + readingMs;
    const capped = submission.with({ program: counted.cappedAt(mostSteps) });
    const { facts, stop } = await runFor(capped, UNEXPLAINED * (besidesMs + capMs), input, answer);
    const { cpuMs } = facts;
    const all = stepsIn(facts.stderr);
    // Some counters stop a run at its cap and some cannot. Either way, the count alone decides.
    if (all && totalOf(all) > mostSteps) return { workMs: capMs, readingMs, cpuMs, stop: tooLong(capMs) };
    const steps = all && stepsBeyond(all, startup);
    const ms = steps ? totalOf(steps) / stepsPerMs : 0;
    const unexplainedMs = cpuMs / UNEXPLAINED - besidesMs;
    return { workMs: Math.max(ms, unexplainedMs), readingMs, cpuMs, counted: steps && { steps, ms }, stop };
  };
}

/** Counters take stack and memory, so only the plain build, on `clock`, may be blamed for a failure. */
export function confirmedBy(clock: Meter, counting: Meter): Meter {
  return async (input, capMs, answer) => {
    const cost = await counting(input, capMs, answer);
    return cost.stop && cost.stop.verdict !== 'TLE' ? clock(input, UNEXPLAINED * capMs, answer) : cost;
  };
}

async function runFor(
  submission: BuiltSubmission,
  timeMs: number,
  input: Content,
  answer: Content | undefined,
): Promise<{ facts: Facts; stop: Cost['stop'] }> {
  const { problem, program, limits } = submission;
  // A run that ends by itself just past the time still gives a true measure, so only being killed makes it TLE.
  const capped = submission.with({ limits: { ...limits, timeMs }, overrun: 1 });
  const test = { ...settingsLike(problem), input, answer: answer ?? EMPTY, isUnanswered: !answer };
  const judged = problem.interactor ? await capped.judge(test) : undefined;
  const facts = judged?.facts ?? (await submission.pool.run(capped.launch, { stdin: input }));
  const ruler =
    facts.ending.kind === 'stopped' ? capped : submission.with({ limits: { ...limits, timeMs: 2 * timeMs } });
  const ruling = answer
    ? (judged ?? (await ruler.rule(test, facts)))
    : ruleOnRun(facts, ruler.limits, program.source.language);
  discard(facts.stdout);
  if (ruling?.verdict === 'JE') throw new JudgeFault('problem-code', ruling.message);
  return {
    facts,
    stop: ruling && ruling.verdict !== 'AC' ? { verdict: ruling.verdict, message: ruling.message } : undefined,
  };
}

function tooLong(capMs: number): Cost['stop'] {
  return { verdict: 'TLE', message: `took more steps than fit in ${Math.round(capMs)} ms` };
}
