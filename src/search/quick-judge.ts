import { discard, EMPTY, takeBytes, textOf } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import { evidenceOf } from '../engine/evidence.ts';
import type { Evidence } from '../engine/result.ts';
import { invalidPrint } from '../inputs/printed.ts';
import type { Candidate } from '../inputs/types.ts';
import { QuickProgram, type QuickSettings } from '../language/quick-program.ts';
import { cleanCaseText } from '../problem/case-files.ts';
import { RepeatedProgram } from '../problem/repeated-program.ts';
import { type CaseSettings, type ReadyCase, settingsLike } from '../problem/types.ts';
import { ruleStrictly, type Verdict } from '../run/verdict.ts';

/** A failure that cold runs of the validators, the reference and the submission have shown. */
export interface Confirmed {
  input: Buffer;
  answer: Buffer;
  output: string;
  evidence: Evidence;
}

/** Judges the many inputs of a search. Its quick runs give suspicions; only `confirm` gives a failure. */
export class QuickJudge {
  readonly submission: BuiltSubmission;
  readonly settings: QuickSettings;
  /** The first input that was run, with its answer. */
  firstCase: ReadyCase | undefined;
  readonly #checking: CaseSettings;
  readonly #program: QuickProgram;
  readonly #reference: RepeatedProgram | undefined;

  /** Outputs are checked as on the case named `like`. */
  constructor(submission: BuiltSubmission, settings: QuickSettings, like?: string) {
    const { problem, programs, pool, program, launch } = submission;
    const { reference, interactor, modules } = problem;
    // A small overrun: waiting out an endless loop is the slowest part of a search.
    this.submission = submission.with({ overrun: 1.1 });
    this.settings = settings;
    this.#checking = settingsLike(problem, like);
    this.#program = new QuickProgram(pool, program, launch, {
      ...settings,
      cold: settings.cold || Boolean(interactor),
    });
    if (reference && !interactor && !modules.reference)
      this.#reference = new RepeatedProgram(programs, reference, 'the reference', settings);
  }

  get isWarm(): boolean {
    return this.#program.isWarm;
  }

  /** Quick verdicts on at least the first of `candidates`. */
  async suspect(candidates: readonly Candidate[], timeMs?: number): Promise<Verdict[]> {
    const { submission } = this;
    if (!candidates[0]?.answer) await this.#answerSome(candidates);
    const unanswered = candidates.findIndex(({ answer }) => !answer);
    const cases = (unanswered < 0 ? candidates : candidates.slice(0, unanswered)).map(
      ({ input, answer = EMPTY }): ReadyCase => ({ ...this.#checking, input, answer }),
    );
    this.firstCase ??= cases[0];
    const runs = cases.map(({ input }) => ({ stdin: input }));
    const judged = submission.problem.interactor
      ? await submission.judgeSome(cases, { signal: this.settings.signal })
      : await Promise.all(
          (await this.#program.runSome(runs, timeMs)).map((facts, at) =>
            submission.rule(cases[at] as ReadyCase, facts),
          ),
        );
    return judged.map(({ verdict, message, facts }) => {
      discard(facts.stdout);
      if (verdict === 'JE') throw new JudgeFault('problem-code', message);
      return verdict;
    });
  }

  /** Undefined if the submission passes this input after all. */
  async confirm({ input, printedBy }: Candidate): Promise<Confirmed | undefined> {
    const { submission } = this;
    const flaw = await submission.inputs.validate(await cleanCaseText(input), this.#checking.validatorArgs);
    if (flaw && printedBy) throw invalidPrint(printedBy, input, flaw);
    if (flaw) return undefined;
    const answer = takeBytes((await submission.programs.solve(input)).answer);
    const ready = { ...this.#checking, input, answer };
    const run = await submission.judge(ready, { signal: this.settings.signal });
    if (run.verdict === 'JE') throw new JudgeFault('problem-code', run.message);
    const evidence = evidenceOf(submission.program, ready, run);
    const output = run.verdict === 'OLE' ? evidence.actual.text : textOf(run.facts.stdout);
    discard(run.facts.stdout);
    return run.verdict === 'AC' ? undefined : { input, answer, output, evidence };
  }

  /** Called when a cold run has contradicted a quick one; any of the programs may be the cause. */
  distrust(wasWarm: boolean): void {
    if (!wasWarm)
      this.settings.warn(
        `${this.submission.program.source.name} failed an input and then passed it: it may be using uninitialised memory or chance`,
      );
    this.#program.goCold();
    this.#reference?.goCold('may have answered wrongly when warm');
  }

  async close(): Promise<void> {
    await Promise.all([this.#program.close(), this.#reference?.close()]);
  }

  /** Answers the first, and more while that is quick: a slow reference must leave time to run the submission. */
  async #answerSome(candidates: readonly Candidate[]): Promise<void> {
    const { programs } = this.submission;
    const [first] = candidates;
    if (!this.#reference) {
      if (first) first.answer = (await programs.solve(first.input)).answer;
      return;
    }
    const { program, results } = await this.#reference.runSome(candidates.map(({ input }) => ({ stdin: input })));
    for (const [index, facts] of results.entries()) {
      const candidate = candidates[index] as Candidate;
      if (ruleStrictly(facts, programs.limits))
        throw programs.faultOf(program, 'the reference', facts, onInput(candidate.input.toString()));
      candidate.answer = takeBytes(facts.stdout);
    }
  }
}

function onInput(text: string): string {
  return text.trim() ? ` on the input ${JSON.stringify(text.slice(0, 200))}` : ' after the generator printed nothing';
}
