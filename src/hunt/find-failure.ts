import { formatBytes, plural, roundMs } from '../base/units.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import type { InputChoice } from '../input/supply/inputs.ts';
import type { OpenProblem } from '../input/supply/open-problem.ts';
import { storedStream } from '../input/supply/stored-stream.ts';
import type { InputStream } from '../input/supply/types.ts';
import { requireTrustedReferee } from '../problem/referee/trials.ts';
import type { Progress } from '../session/options.ts';
import { type Agreement, agreementOn, isAgainstGiven } from './agreement.ts';
import { Alone } from './alone/alone.ts';
import { GuidedStream } from './guide/guide.ts';
import { TracedProgram } from './guide/traced-program.ts';
import { Hunt } from './hunt.ts';
import { type Confirmed, QuickJudge } from './quick-judge.ts';
import { ANSWER_MS } from './quick-reference.ts';
import type { Feed } from './schedule.ts';
import { Shrinker } from './shrinker.ts';
import type { Tester } from './tester.ts';

export interface SearchSettings {
  seed: string;
  /** `trusted` keeps to inputs that may decide a verdict. */
  choice: InputChoice;
  /** How long to hunt; without it, until `iterations`. */
  forMs?: number;
  iterations?: number;
  /** By default as long as the hunt, and at least 10 s. */
  shrinkMs?: number;
  maxSize?: number;
  lanes?: number;
  cold?: boolean;
  /** Do not build the program again to see inside it. */
  blind?: boolean;
  /** With no reference, also look for the faults that show without one. */
  checksItself?: boolean;
  report?(progress: Progress): void;
}

const SHRINK_MS = 10_000;
const BRIEF_SHRINK_MS = 2000;
/** One answer may take this part of a hunt. */
const ANSWER_PART = 0.25;
/** Small inputs that nothing answers are worth less of the time. */
const UNANSWERED_SHARE = 3;
const LEAST_HUNT_MS = 400;

/** One search of many, for a failing input that may become a case. */
export async function findFailure(
  submission: BuiltSubmission,
  settings: Omit<SearchSettings, 'choice'>,
): Promise<Confirmed | undefined> {
  const search = new FailureSearch(submission, { shrinkMs: BRIEF_SHRINK_MS, ...settings, choice: 'trusted' });
  await search.run().finally(() => search.close());
  return search.best;
}

/** What a problem lacks for such a search. */
export async function whyNoHunt({ problem, inputs }: OpenProblem): Promise<string | undefined> {
  if (problem.generators.length === 0 && !(inputs.canMake && inputs.canValidate))
    return `${problem.id} has no description of its input, no validator and no generator`;
  return problem.reference || problem.interactor ? undefined : `${problem.id} has no reference to answer new inputs`;
}

/** Hunts for a failing input, then shrinks it. After an interrupt, its fields hold what it had by then. */
export class FailureSearch {
  readonly quick: QuickJudge;
  /** The failing input that a generator program printed, if one did. */
  generated: Confirmed | undefined;
  /** A failing input that is only guessed to be valid, where the generator's own inputs all passed. */
  suspect: Confirmed | undefined;
  huntMs = 0;
  /** Absent in a blind search. */
  readonly traced: TracedProgram | undefined;
  /** Absent if there is a reference. */
  readonly alone: Alone | undefined;
  readonly #settings: SearchSettings;
  readonly #warnings = new Set<string>();
  readonly #stop = new AbortController();
  readonly #hunts: Hunt[] = [];
  #shrinker: Shrinker | undefined;
  #found: Confirmed | undefined;

  constructor(submission: BuiltSubmission, settings: SearchSettings) {
    const { reference, interactor } = submission.problem;
    const warn = (message: string): void => void this.#warnings.add(message);
    this.quick = new QuickJudge(submission, { cold: settings.cold, signal: this.#stop.signal, warn });
    this.quick.reference.patienceMs = Math.min(ANSWER_MS, ANSWER_PART * (settings.forMs ?? Number.POSITIVE_INFINITY));
    this.#settings = settings;
    this.traced = settings.blind || interactor ? undefined : new TracedProgram(submission);
    this.alone = settings.checksItself && !reference && !interactor ? new Alone(this.quick) : undefined;
  }

  /** The smallest failure so far. */
  get best(): Confirmed | undefined {
    return this.#shrinker?.best ?? this.#found;
  }

  get isMinimal(): boolean {
    return this.#shrinker?.isMinimal ?? false;
  }

  get iterations(): number {
    return this.#hunts.reduce((sum, { iterations }) => sum + iterations, 0);
  }

  get isExhausted(): boolean {
    return this.#hunts.at(-1)?.schedule.isExhausted ?? false;
  }

  get hasSuiteLeft(): boolean {
    return this.#hunts[0]?.schedule.hasSuiteLeft ?? false;
  }

  warnings(): string[] {
    const { submission, reference } = this.quick;
    const limitations = this.best
      ? []
      : [...(this.alone?.warnings() ?? []), ...reference.limitations(this.alone?.sought)];
    return [...submission.inputs.warnings(), ...this.#warnings, ...limitations, ...reference.warnings()];
  }

  async run(): Promise<void> {
    const { quick } = this;
    const { choice, forMs = Number.POSITIVE_INFINITY } = this.#settings;
    await quick.submission.programs.checkedReference();
    let found = await this.#hunt(choice, forMs);
    if (found?.failure.basis === 'guessed' && choice === 'all' && quick.submission.problem.generators.length > 0) {
      // A generator may keep a promise that its output does not show, so it has to fail the program itself.
      this.suspect = found.failure;
      found = await this.#hunt('printed', Math.max(LEAST_HUNT_MS, forMs - this.huntMs));
    }
    if (found) {
      [this.#found, this.suspect] = [found.failure, undefined];
      if (found.failure.basis === 'generated') this.generated = found.failure;
      await this.#shrink(found.failure, found.tester);
    } else {
      await quick.reference.review();
      await requireTrustedReferee(quick.submission.programs);
    }
  }

  /** Undefined unless it found a WA against a given reference. */
  async agreement(): Promise<Agreement | undefined> {
    const { quick } = this;
    const { seed, maxSize, choice } = this.#settings;
    if (this.best?.evidence.verdict !== 'WA' || !isAgainstGiven(quick.submission.problem)) return undefined;
    return agreementOn(quick, { seed: `${seed}/agreement`, maxSize, choice });
  }

  /** A search that is one of many must not keep its warm hosts. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all([this.quick.close(), this.traced?.close(), this.alone?.close()]);
  }

  async #hunt(choice: InputChoice, forMs: number): Promise<Hunt['found']> {
    const { seed, lanes, iterations, report } = this.#settings;
    const streams = await this.#open(choice, seed);
    const feeds = await this.#feedsOf(streams, choice);
    const started = performance.now();
    const hunt = new Hunt(this.quick, feeds, { forMs, iterations, lanes, mustTry: true });
    this.#hunts.push(hunt);
    try {
      await hunt.run(() =>
        report?.({ stage: 'hunting', detail: `${plural(this.iterations, 'input')} passed, seed ${seed}` }),
      );
    } finally {
      this.huntMs = roundMs(this.huntMs + performance.now() - started);
      if (hunt.found?.failure.basis !== 'guessed') this.#found = hunt.found?.failure;
      // The deadline may have left runs under way.
      if (!hunt.found) this.#stop.abort();
      await Promise.all(feeds.map(({ stream }) => stream.close()));
    }
    if (hunt.unfinished && !hunt.found)
      this.#warnings.add(
        `the time ran out during a slow run, on an input of ${formatBytes(hunt.unfinished.input.length)}, that may be a TLE: hunt for longer`,
      );
    for (const stream of streams) for (const warning of (await stream.warnings?.()) ?? []) this.#warnings.add(warning);
    return hunt.found;
  }

  #open(choice: InputChoice, seed: string): Promise<InputStream[]> {
    return this.quick.submission.inputs.streams({ seed, maxSize: this.#settings.maxSize }, this.quick.settings, choice);
  }

  async #feedsOf(streams: InputStream[], choice: InputChoice): Promise<Feed[]> {
    const { quick, traced } = this;
    const { seed, maxSize } = this.#settings;
    const { problem, program, programs } = quick.submission;
    const stored = choice === 'all' && maxSize === undefined ? [storedStream(problem)] : [];
    const all = [...streams, ...stored, quick.reference.dear];
    const plain = traced ? await this.#open(choice, `${seed}/guided`) : [];
    const varied = plain.find(({ neighbours }) => neighbours) ?? plain[0];
    if (traced && varied) {
      const reference = problem.reference && !problem.modules.reference && (await programs.read(problem.reference));
      const sources = [program.source.text, reference ? reference.text : ''];
      all.push(new GuidedStream(varied, { traced, sources, passed: quick.sizes, seed }));
    }
    const own = (await this.alone?.feeds((name) => this.#open(choice, `${seed}/${name}`))) ?? [];
    const shareOf = ({ kind }: InputStream): number | undefined =>
      this.alone && kind === 'small' ? UNANSWERED_SHARE : undefined;
    return [...all.map((stream) => ({ stream, tester: quick, share: shareOf(stream) })), ...own];
  }

  async #shrink(failure: Confirmed, tester: Tester): Promise<void> {
    const { seed, maxSize, lanes, choice, forMs = 0, shrinkMs = Math.max(SHRINK_MS, forMs), report } = this.#settings;
    const onProgress = (bytes: number): void => report?.({ stage: 'shrinking', detail: plural(bytes, 'byte') });
    const settings = { seed, maxSize, lanes, budgetMs: shrinkMs, mayGuess: choice !== 'trusted', tester, onProgress };
    this.#shrinker = new Shrinker(this.quick, failure, settings);
    await this.#shrinker.shrink();
  }
}
