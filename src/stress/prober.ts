import { bytesOf, type Content, discard, EMPTY, textOf } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import { remember } from '../base/memo.ts';
import { evidenceOf } from '../judge/evidence.ts';
import { Examiner } from '../judge/examiner.ts';
import type { Evidence } from '../judge/result.ts';
import type { SourceRef } from '../language/types.ts';
import type { Jury } from '../problem/jury.ts';
import type { Trial } from '../problem/types.ts';
import type { Run } from '../run/types.ts';
import { ruleStrictly, type Verdict } from '../run/verdict.ts';
import { QuickProgram, type QuickSettings } from './quick-program.ts';

/** A failure that cold runs of the reference and the submission have shown. */
export interface Confirmed {
  input: Buffer;
  answer: Buffer;
  output: string;
  evidence: Evidence;
}

/** An input to try. If it has no answer yet, the reference gives one when its turn comes. */
export interface Question {
  input: Buffer;
  answer?: Content;
}

/** The programs of a search. Their quick runs give suspicions; only `confirm` gives a failure. */
export class Prober {
  readonly examiner: Examiner;
  readonly jury: Jury;
  /** The first input that was run, with its answer. */
  firstTrial: Trial | undefined;
  readonly #settings: QuickSettings;
  readonly #submission: QuickProgram;
  readonly #helpers = new Map<string, Promise<QuickProgram>>();

  constructor(examiner: Examiner, settings: QuickSettings) {
    this.jury = examiner.jury;
    // A small overrun: waiting out an endless loop is the slowest part of a search.
    this.examiner = new Examiner(this.jury, examiner.program, examiner.limits, 1.1);
    this.#settings = settings;
    const cold = settings.cold || Boolean(this.jury.problem.interactor);
    this.#submission = new QuickProgram(this.jury.builder.pool, examiner.program, examiner.launch, {
      ...settings,
      cold,
    });
  }

  get isWarm(): boolean {
    return this.#submission.isWarm;
  }

  /** Quick verdicts on at least the first of `questions`. */
  async probe(questions: readonly Question[], timeMs?: number): Promise<Verdict[]> {
    const { examiner } = this;
    if (!questions[0]?.answer) await this.#answerSome(questions);
    const unanswered = questions.findIndex(({ answer }) => !answer);
    const trials = (unanswered < 0 ? questions : questions.slice(0, unanswered)) as Trial[];
    this.firstTrial ??= trials[0];
    const attempts = this.jury.problem.interactor
      ? await examiner.examineSome(trials, { signal: this.#settings.signal })
      : await Promise.all(
          (
            await this.#submission.runSome(
              trials.map(({ input }) => ({ stdin: input })),
              timeMs,
            )
          ).map((facts, index) => examiner.rule(trials[index] as Trial, facts)),
        );
    return attempts.map(({ verdict, message, facts }) => {
      discard(facts.stdout);
      if (verdict === 'JE') throw new JudgeFault('problem-code', message);
      return verdict;
    });
  }

  async generate(generator: SourceRef, seeds: readonly number[]): Promise<Buffer[]> {
    const runs = seeds.map((seed) => ({ stdin: EMPTY, args: [String(seed)] }));
    const inputs: Buffer[] = [];
    while (inputs.length < runs.length)
      inputs.push(...(await this.#someOutputs(generator, 'the generator', runs.slice(inputs.length))));
    return inputs;
  }

  /** Undefined if the submission passes this input after all. */
  async confirm(input: Buffer): Promise<Confirmed | undefined> {
    const answer = inMemory((await this.jury.solve(input)).answer);
    const trial = { input, answer };
    const attempt = await this.examiner.examine(trial, { signal: this.#settings.signal });
    if (attempt.verdict === 'JE') throw new JudgeFault('problem-code', attempt.message);
    const evidence = evidenceOf(this.examiner.program, trial, attempt);
    const output = attempt.verdict === 'OLE' ? evidence.actual.text : textOf(attempt.facts.stdout);
    discard(attempt.facts.stdout);
    return attempt.verdict === 'AC' ? undefined : { input, answer, output, evidence };
  }

  /** Called when a cold run has contradicted a quick one; any of the programs may be the cause. */
  async distrust(wasWarm: boolean): Promise<void> {
    if (!wasWarm)
      this.#settings.warn(
        `${this.examiner.program.source.name} failed an input and then passed it: it may be using uninitialised memory or chance`,
      );
    this.#submission.goCold();
    const reference = this.#helpers.get(this.jury.problem.reference?.path ?? '');
    (await reference)?.goCold('may have answered wrongly when warm');
  }

  async close(): Promise<void> {
    const helpers = await Promise.allSettled(this.#helpers.values());
    await Promise.all([
      this.#submission.close(),
      ...helpers.map((helper) => helper.status === 'fulfilled' && helper.value.close()),
    ]);
  }

  /** Answers the first, and more while that is quick: a slow reference must leave time to run the submission. */
  async #answerSome(questions: readonly Question[]): Promise<void> {
    const { reference, interactor, modules } = this.jury.problem;
    const runs = questions.map(({ input }) => ({ stdin: input }));
    const answers =
      reference && !interactor && !modules.reference
        ? await this.#someOutputs(reference, 'the reference', runs)
        : [(await this.jury.solve(runs[0]?.stdin ?? EMPTY)).answer];
    for (const [index, answer] of answers.entries()) (questions[index] as Question).answer = answer;
  }

  /** The outputs of at least the first of `runs`. */
  async #someOutputs(ref: SourceRef, role: string, runs: readonly Run[]): Promise<Buffer[]> {
    const { jury } = this;
    const program = await jury.program(ref, role);
    const launch = program.launch(jury.limits);
    const quick = await remember(
      this.#helpers,
      ref.path,
      async () => new QuickProgram(jury.builder.pool, program, launch, this.#settings),
    );
    const outputs: Buffer[] = [];
    for (let facts of await quick.runSome(runs)) {
      const run = runs[outputs.length] as Run;
      // A warm crash may be the host's doing, and has no trace to show.
      if (quick.isWarm && facts.ending.kind === 'exited' && facts.ending.code !== 0)
        facts = await jury.builder.pool.run(launch, run);
      const circumstance = (): string => (run.args ? ` with the seed ${run.args[0]}` : onInput(textOf(run.stdin)));
      if (ruleStrictly(facts, jury.limits)) throw jury.faultOf(program, role, facts, circumstance());
      outputs.push(inMemory(facts.stdout));
    }
    return outputs;
  }
}

function onInput(text: string): string {
  return text.trim() ? ` on the input ${JSON.stringify(text.slice(0, 200))}` : ' after the generator printed nothing';
}

function inMemory(content: Content): Buffer {
  const bytes = bytesOf(content);
  discard(content);
  return bytes;
}
