import { discard } from '../base/content.ts';
import type { Outcome } from '../check/outcome.ts';
import type { Program } from '../language/types.ts';
import type { Jury } from '../problem/jury.ts';
import { checkOutput, interact } from '../problem/refereeing.ts';
import type { Referee, Trial } from '../problem/types.ts';
import { runOne } from '../run/pool.ts';
import type { Facts, Interaction, Launch, Limits, Run, Runner } from '../run/types.ts';
import { isNarrowTimeout, ruleOnFlood, ruleOnRun, ruleStrictly } from '../run/verdict.ts';
import { ruleOnOversize } from './oversize.ts';

/** One cold run, judged. `facts.stdout` is the caller's to discard. */
export interface Attempt extends Outcome {
  facts: Facts;
  transcript?: string;
}

export interface ExamineOptions {
  /** Wait until nothing else runs. */
  alone?: boolean;
  signal?: AbortSignal;
}

/** A program may run on this far past its limit, which tells a near miss from a hopeless one. */
const OVERRUN = 1.5;
const FLUSH_HINT = 'both sides were waiting: flush the output after each line';

/** Runs one program on a problem's cases, and judges each run. */
export class Examiner {
  readonly jury: Jury;
  readonly program: Program;
  readonly limits: Limits;
  readonly launch: Launch;

  constructor(jury: Jury, program: Program, limits: Limits, overrun: number = OVERRUN) {
    this.jury = jury;
    this.program = program;
    this.limits = limits;
    this.launch = { ...program.launch(limits), killAfterMs: limits.timeMs * overrun };
  }

  async examine(trial: Trial, options?: ExamineOptions): Promise<Attempt> {
    const [attempt] = await this.examineSome([trial], options);
    return attempt as Attempt;
  }

  /** Judges at least the first of `trials`, and more while that is quick. */
  async examineSome(trials: readonly Trial[], options: ExamineOptions = {}): Promise<Attempt[]> {
    const attempts = await this.#attempt(trials, options);
    for (const [index, { facts }] of attempts.entries()) {
      if (options.alone || !isNarrowTimeout(facts, this.limits)) continue;
      // Parallel runs inflate each other's times, so a near miss gets a second run with the machine to itself.
      discard(facts.stdout);
      attempts[index] = await this.examine(trials[index] as Trial, { ...options, alone: true });
    }
    return attempts;
  }

  /** Judges a run that was made elsewhere, such as on a warm host. */
  async rule(trial: Trial, facts: Facts): Promise<Attempt> {
    const { language } = this.program.source;
    // Under a checker, the stored answer does not tell how long a right output is.
    const flood = this.jury.problem.checker ? undefined : ruleOnFlood(facts, trial.answer);
    if (flood) return { ...flood, facts };
    const outcome = ruleOnRun(facts, this.limits, language) ?? (await checkOutput(this.jury, trial, facts.stdout));
    // A right output stands, as it does on an online judge, even if a thread died after printing it.
    const cause = outcome.verdict === 'AC' ? undefined : ruleStrictly(facts, this.limits, language);
    return { ...(cause ?? outcome), facts };
  }

  async #attempt(trials: readonly Trial[], options: ExamineOptions): Promise<Attempt[]> {
    const { interactor } = this.jury.problem;
    if (interactor) return [await this.#converse(interactor, trials[0] as Trial, options)];
    const runs = trials.map(({ input }) => ({ stdin: input }));
    const results = await this.#onRunner(options, (runner) =>
      runner.runSome(this.launch, runs, { signal: options.signal }),
    );
    const attempts: Attempt[] = [];
    for (const [index, facts] of results.entries()) {
      const trial = trials[index] as Trial;
      const attempt = await this.rule(trial, facts);
      attempts.push(attempt.verdict === 'RE' ? await this.#reconsiderCrash(trial, attempt, options) : attempt);
    }
    return attempts;
  }

  async #reconsiderCrash({ input }: Trial, crash: Attempt, options: ExamineOptions): Promise<Attempt> {
    const run = (launch: Launch, only: Run): Promise<Facts> =>
      this.#onRunner(options, (runner) => runOne(runner, launch, only, { signal: options.signal }));
    return { ...crash, ...(await ruleOnOversize(crash.facts, this.launch, input, run)) };
  }

  /** Whoever fails first decides. */
  async #converse(interactor: Referee, trial: Trial, options: ExamineOptions): Promise<Attempt> {
    const onRunner = (task: (runner: Runner) => Promise<Interaction>): Promise<Interaction> =>
      this.#onRunner(options, task);
    const talk = await interact(this.jury, interactor, this.launch, trial, onRunner, options.signal);
    const { submission: facts, transcript, outcome } = talk;
    const rule = outcome.verdict === 'AC' ? ruleOnRun : ruleStrictly;
    const ruling = rule(facts, this.limits, this.program.source.language);
    const stop = facts.ending.kind === 'stopped' ? facts.ending.reason : undefined;
    const interactorHung = talk.interactor.ending.kind === 'stopped';
    // Partial points are no rejection: a program that earns some must still end well.
    const isRejected = outcome.verdict !== 'AC' && !outcome.share;
    const interactorDecides =
      interactorHung || stop === 'peer' || (talk.interactorFirst && isRejected && facts.cpuMs <= this.limits.timeMs);
    if (!ruling || interactorDecides) return { ...outcome, facts, transcript };
    return {
      ...ruling,
      message: stop === 'idle' && !talk.interactorFirst ? FLUSH_HINT : ruling.message,
      facts,
      transcript,
    };
  }

  #onRunner<T>({ alone }: ExamineOptions, task: (runner: Runner) => Promise<T>): Promise<T> {
    const { pool } = this.jury.builder;
    return alone ? pool.alone(task) : pool.use(task);
  }
}
