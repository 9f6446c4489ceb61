import { discard, takeBytes } from '../base/content.ts';
import { once } from '../base/memo.ts';
import { Dropped, type NoAnswer, uselessReference } from '../input/supply/answers.ts';
import type { OpenProblem } from '../input/supply/open-problem.ts';
import type { Candidate } from '../input/supply/types.ts';
import type { QuickSettings } from '../language/quick-program.ts';
import { RepeatedProgram } from '../problem/repeated-program.ts';
import { DearInputs } from './dear-inputs.ts';
import { ReferenceCosts } from './reference-costs.ts';
import { isWithin, ReferenceFaults } from './reference-faults.ts';
import { Furthest } from './tried.ts';

/** What the reference makes of an input: an answer, none since the input is beyond it, or a reason to leave it out. */
export type Reply = Buffer | 'beyond' | 'dropped';

/** One answer in a hunt may take this long. */
export const ANSWER_MS = 2500;
/**
 * A deferred input gets this long, or half of the judge's own CPU time so far: one run must not take up a short hunt.
 * The wall clock would allow too much on a busy machine.
 */
const LEAST_PATIENCE_MS = 400;
const FAILURES_UNTIL_BROKEN = 20;
/** For a run under the checks that decides no verdict: what it is likely to take, and what it may. */
const SCREENING_MS = { likely: 20, most: 500 };
/** A failure on an input that costs the reference less than this is shown with its answer. */
const WORTH_SHOWING_MS = 100;
/** Above this size `1 << n` wraps round, which no check reports at first: a loop over all subsets just ends at once. */
const WRAPS_ABOVE = 30;

/** The reference of a search. It answers in passing what it can answer quickly, and leaves the rest to `dear`. */
export class QuickReference {
  readonly dropped = new Dropped();
  readonly faults = new ReferenceFaults();
  /** The inputs on which the submission gave its answer too, in quick runs. */
  readonly agreed = new Furthest();
  readonly dear = new DearInputs((candidate) => (this.#isHopeless(candidate) ? 0 : this.#leastMs(candidate)));
  /** For an input that was deferred. */
  patienceMs = ANSWER_MS;
  /** For all inputs. In shrinking, a step that was not answered would seem to pass. */
  isPatient = false;
  readonly #open: OpenProblem;
  readonly #program: RepeatedProgram | undefined;
  readonly #started = process.cpuUsage();
  readonly #costs = new ReferenceCosts();
  readonly #unanswered = new Furthest();
  readonly #passedOver = new WeakSet<Candidate>();
  #hasAnswered = false;
  #wraps = false;
  #firstFailure: NoAnswer | undefined;
  #leastUnanswered: Candidate | undefined;

  constructor(open: OpenProblem, settings: QuickSettings) {
    const { reference, interactor, modules } = open.problem;
    this.#open = open;
    if (reference && !interactor && !modules.reference)
      this.#program = new RepeatedProgram(open.programs, reference, 'the reference', settings);
  }

  /** The size up to which its answers hold, if some input was larger. */
  get checkedUpTo(): number | undefined {
    const unit = this.agreed.size > 0 || this.#unanswered.size > 0 ? 'size' : 'bytes';
    const faulty = this.faults.least?.candidate;
    const faultAt = unit === 'size' ? faulty?.size : faulty?.input.length;
    if (faultAt !== undefined) return Math.min(this.agreed[unit], faultAt - 1);
    return this.#unanswered[unit] > this.agreed[unit] ? this.agreed[unit] : undefined;
  }

  /** Returns the others. */
  deferDear(candidates: Candidate[]): Candidate[] {
    return candidates.filter((candidate) => {
      if (candidate.isDeferred || this.#leastMs(candidate) === 0) return true;
      this.#unanswered.add(candidate);
      this.dear.add(candidate);
      return false;
    });
  }

  /** Replies to the first, and to more while that is quick: a slow reference must leave time to run the submission. */
  async answerSome(candidates: readonly Candidate[]): Promise<Reply[]> {
    const [first] = candidates;
    const { reference, interactor } = this.#open.problem;
    if (!reference && !interactor) return candidates.map(() => 'beyond');
    if (!first || !this.#program) return first ? [await this.answer(first)] : [];
    const isSkipped = (each: Candidate): boolean =>
      this.isPatient || each.isDeferred ? this.#isHopeless(each) : this.#leastMs(each) > 0;
    if (isSkipped(first)) return leading(candidates, isSkipped).map((candidate) => this.#passOver(candidate));
    if (this.faults.doubts(first) && (await this.#check(first, SCREENING_MS.most))) return ['beyond'];

    const { answers } = this.#open.inputs;
    const timeMs = Math.min(await answers.limitMs(), this.#allowedMs(first));
    const isAlike = (each: Candidate): boolean =>
      this.#leastMs(each) === 0 && this.#allowedMs(each) <= 1.25 * this.#allowedMs(first);
    const alike = [first, ...(this.#hasAnswered ? leading(candidates.slice(1), isAlike) : [])];
    const { program, results } = await this.#program.runSome(
      alike.map(({ input }) => ({ stdin: input })),
      timeMs,
    );
    return results.map((facts, index) => {
      const candidate = alike[index] as Candidate;
      const start = JSON.stringify(candidate.input.toString('utf8', 0, 200));
      const failure = answers.failureOf(program, facts, ` on the input ${start}`);
      if (!failure) this.#costs.noteAnswer(candidate, facts);
      const isTimeUp = facts.ending.kind === 'stopped' && facts.ending.reason !== 'memory';
      return this.#record(candidate, failure ?? takeBytes(facts.stdout), isTimeUp ? timeMs : ANSWER_MS);
    });
  }

  /** On a cold run: under the checks too if it is given, and with a second opinion on an input of the judge's making. */
  async answer(candidate: Candidate): Promise<Reply> {
    const { problem, inputs } = this.#open;
    if (candidate.isStored && candidate.answer) return candidate.answer;
    if (!problem.reference && !problem.interactor) return 'beyond';
    const isPassedOver = this.#passedOver.has(candidate) && this.#leastMs(candidate) > WORTH_SHOWING_MS;
    if (isPassedOver || this.#isRefused(candidate)) return this.#beyond(candidate);
    const answered = await inputs.answers.of(candidate.input, candidate.basis);
    const result = answered.cause ? answered : takeBytes(answered.answer);
    if (Buffer.isBuffer(result) && (await this.#check(candidate))) return 'beyond';
    const mayHaveWrapped = problem.isReferenceGiven && !answered.cause && answered.ms < ANSWER_MS / 5;
    if (mayHaveWrapped && (candidate.size ?? 0) > WRAPS_ABOVE && (await this.#isSlowUnwrapped()))
      return this.#beyond(candidate);
    return this.#record(candidate, result, ANSWER_MS);
  }

  /** After a hunt that found nothing. A reference that seemed only slow or wary may have overrun an array. */
  async review(): Promise<void> {
    if (this.faults.least && this.agreed.inputs === 0) throw uselessReference(this.faults.least.fault);
    this.#requireWorking();
    const candidate = this.#leastUnanswered;
    if (candidate && !this.faults.covers(candidate)) await this.#check(candidate, SCREENING_MS.most);
  }

  /** For an input that came with its answer. */
  noteAnswered(): void {
    this.#hasAnswered = true;
  }

  noteAgreed(candidate: Candidate): void {
    this.agreed.add(candidate);
  }

  /** How far its answers went. `others` are what else could show with no reference. */
  limitations(others: readonly string[] = []): string[] {
    const { reference, interactor, checker } = this.#open.problem;
    const shown = ['TLE', 'MLE', 'RE', ...(checker ? ['what the checker rejects'] : []), ...others];
    const only = `only ${shown.slice(0, -1).join(', ')} and ${shown.at(-1)} could show`;
    if (!reference && !interactor)
      return [`answers were not checked, since there is no reference: ${only}; pass --ref FILE`];
    const { hasLimit } = this.#costs;
    const cause = hasLimit
      ? `${this.#firstFailure?.reason} on larger inputs`
      : 'the reference is too slow for the largest inputs';
    const limit = this.faults.least ? undefined : this.agreed.shortOf(this.#unanswered);
    return limit ? [`answers were checked up to ${limit}, since ${cause}; on those ${only}`] : [];
  }

  warnings(): string[] {
    return [...this.faults.warnings(), ...(this.#costs.hasLimit ? [] : this.dropped.warnings('input'))];
  }

  goCold(cause: string): void {
    this.#program?.goCold(cause);
  }

  async close(): Promise<void> {
    await this.#program?.close();
  }

  /** A reference that has answered nothing is broken, and not just wary of odd inputs. */
  #requireWorking(): void {
    if (!this.#hasAnswered && this.#firstFailure?.fault) throw this.#firstFailure.fault;
  }

  /** 0 unless it is known to be dear. A fault may come of large values, so larger inputs count if they pass the checks. */
  #leastMs(candidate: Candidate): number {
    if (candidate.answer || !this.#program) return 0;
    if (this.#isRefused(candidate)) return Number.POSITIVE_INFINITY;
    return this.#costs.leastMs(candidate) + (this.faults.doubts(candidate) ? SCREENING_MS.likely : 0);
  }

  #isRefused(candidate: Candidate): boolean {
    return (this.#wraps && (candidate.size ?? 0) >= WRAPS_ABOVE) || this.#costs.isRefused(candidate);
  }

  #isHopeless(candidate: Candidate): boolean {
    return this.#leastMs(candidate) > (this.isPatient ? ANSWER_MS : this.patienceMs);
  }

  /** A problem's own reference is no brute force. */
  #allowedMs(candidate: Candidate): number {
    if (!this.#costs.hasAnswered || !this.#open.problem.isReferenceGiven) return Number.POSITIVE_INFINITY;
    if (this.isPatient) return ANSWER_MS;
    const { user, system } = process.cpuUsage(this.#started);
    const affordableMs = candidate.isDeferred ? (user + system) / 1000 / 2 : ANSWER_MS;
    return Math.min(ANSWER_MS, this.#costs.stopMs(candidate), Math.max(affordableMs, LEAST_PATIENCE_MS));
  }

  /** Returns whether the `--debug` checks stop it. */
  async #check(candidate: Candidate, timeMs?: number): Promise<boolean> {
    const fault = await this.#open.programs.faultInReference(candidate.input, timeMs);
    this.faults.note(candidate, fault);
    return fault !== undefined;
  }

  /** If so, its quick answers to larger inputs are worth nothing. */
  readonly #isSlowUnwrapped = once(async (): Promise<boolean> => {
    const described = await this.#open.inputs.described();
    if (!described || (await described.sizes()).minSize > WRAPS_ABOVE) return false;
    const making = described.make({ generator: 'default', size: WRAPS_ABOVE, magnitude: 9, seed: 'wraps' });
    const stdin = await described.unlessImpossible(true, making);
    const [facts] = (stdin && (await this.#program?.runSome([{ stdin }], ANSWER_MS / 2))?.results) ?? [];
    if (facts) discard(facts.stdout);
    this.#wraps = facts !== undefined && (facts.ending.kind === 'stopped' || facts.cpuMs > ANSWER_MS / 2);
    return this.#wraps;
  });

  #beyond(candidate: Candidate): Reply {
    this.#unanswered.add(candidate);
    return 'beyond';
  }

  #passOver(candidate: Candidate): Reply {
    this.#passedOver.add(candidate);
    if (!this.#isHopeless(candidate)) this.dear.add(candidate);
    return this.#beyond(candidate);
  }

  #record(candidate: Candidate, result: Buffer | NoAnswer, givenMs: number): Reply {
    if (Buffer.isBuffer(result)) {
      this.#hasAnswered = true;
      return result;
    }
    if (!this.#leastUnanswered || isWithin(candidate, this.#leastUnanswered)) this.#leastUnanswered = candidate;
    if (result.cause === 'slow' && this.#hasAnswered) {
      this.#costs.noteStopped(candidate, givenMs);
      return this.#passOver(candidate);
    }
    if (result.cause === 'crash') this.#costs.noteRefusal(candidate);
    this.#firstFailure ??= result;
    this.dropped.add(result, candidate.input.length <= 40 ? JSON.stringify(candidate.input.toString()) : undefined);
    if (this.dropped.count >= (result.cause === 'slow' ? 2 : FAILURES_UNTIL_BROKEN)) this.#requireWorking();
    return 'dropped';
  }
}

function leading<T>(items: readonly T[], fits: (item: T) => boolean): T[] {
  const end = items.findIndex((item) => !fits(item));
  return items.slice(0, end < 0 ? undefined : end);
}
