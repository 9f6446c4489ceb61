import { Interrupted } from '../../base/errors.ts';
import type { BuiltSubmission } from '../../engine/built-submission.ts';
import type { Diagnosis, Fix, Located } from '../../engine/result.ts';
import { buildTogether, type SharedBuild } from '../../language/mutation/shared-build.ts';
import type { ReadyCase } from '../../problem/case.ts';
import type { Progress } from '../../session/options.ts';
import { EditedRuns, type Probe } from './edited-runs.ts';
import { type Example, editsOf } from './edits.ts';
import { FixTest } from './fix.ts';
import { suspectsOf } from './rank.ts';
import { MOST_BYTES, Sampler } from './sampler.ts';
import { EditSearch, type Tally } from './search.ts';

export interface LocateSettings {
  /** All of it, builds included: 6 s. However long this is, the work is bounded. */
  forMs?: number;
  /** Where a rerun has shown it to crash or overflow. */
  diagnosis?: Diagnosis;
  /** False saves the time that it takes to confirm a fix. */
  wantsFix?: boolean;
  /** A case that a fix has to pass too, such as the one from which the failing input was shrunk. */
  origin?: ReadyCase;
  lanes?: number;
  report?(progress: Progress): void;
}

const LOCATE_MS = 6000;
/**
 * Of the time: for a draw of inputs, for the first runs on them, for all draws while few inputs fail, and for other lines
 * once there is a fix.
 */
const SHARES = { draw: 0.12, probe: 0.06, gather: 0.3, search: 0.6 };
const MOST = { runs: 12_000, fixTests: 6, lanes: 4, characters: 200_000 };
const DRAWN = { atOnce: 400, inAll: 2000 };
/** How many inputs the edits meet. With fewer failing ones than the least, more are drawn. */
const KEPT = { leastFailing: 8, failing: 32, passing: 96 };
/** An input that takes more steps is kept only where there are too few others. */
const QUICK_STEPS = 50_000;
/** Fewer inputs are no evidence, unless there are no more. */
const LEAST_INPUTS = 8;

/**
 * Tries small edits of a program on failing and passing inputs, to find the lines at fault and perhaps a fix. It is an
 * extra: when time is up, on Ctrl-C, or if anything in it fails, it gives what it has.
 */
export async function locate(
  submission: BuiltSubmission,
  failing: Example,
  settings: LocateSettings = {},
): Promise<Located & { interrupted: boolean }> {
  const { forMs = LOCATE_MS } = settings;
  const locating = new Locating(submission, failing, { ...settings, forMs });
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, Math.min(forMs, 2 ** 31 - 1));
  });
  try {
    if (forMs > 0) await Promise.race([locating.run(), timeUp]);
    return { ...locating.found, interrupted: false };
  } catch (error) {
    return { ...locating.found, interrupted: error instanceof Interrupted };
  } finally {
    clearTimeout(timer);
    await locating.stop();
  }
}

export class Locating {
  search: EditSearch | undefined;
  readonly #submission: BuiltSubmission;
  readonly #failing: Example;
  readonly #settings: LocateSettings & { forMs: number };
  readonly #sampler: Sampler;
  readonly #started = performance.now();
  readonly #stop = new AbortController();
  #runs: EditedRuns | undefined;
  #fixed: { tally: Tally; fix: Fix } | undefined;

  constructor(submission: BuiltSubmission, failing: Example, settings: LocateSettings & { forMs: number }) {
    this.#submission = submission;
    this.#failing = failing;
    this.#settings = settings;
    this.#sampler = new Sampler(submission, failing.input, this.#stop.signal);
  }

  get found(): Located {
    const { source } = this.#submission.program;
    const lines = this.search ? suspectsOf(this.search, source.text, this.#settings.diagnosis, this.#fixed?.tally) : [];
    return { lines, fix: this.#fixed?.fix ?? null };
  }

  async run(): Promise<void> {
    const [runs, search] = (await this.#prepare()) ?? [];
    if (!runs || !search) return;
    const { forMs, origin, wantsFix = true } = this.#settings;
    const settings = { failing: this.#failing, origin, forMs: SHARES.probe * forMs, signal: this.#stop.signal };
    const test = wantsFix && this.#sampler.canDraw && new FixTest(this.#submission, this.#sampler, runs, settings);
    const tested = new Set<Tally>();
    while (!(this.#fixed && this.#hasUsed(SHARES.search))) {
      const tally = search.agreeing.find((each) => !tested.has(each));
      if (test && tally && !this.#fixed && tested.size < MOST.fixTests) {
        tested.add(tally);
        this.#report({ detail: `checking an edit of line ${tally.edit.line}` });
        const fix = await test.of(tally.edit, search.probes);
        if (Array.isArray(fix)) search.add(fix);
        else this.#fixed = { tally, fix };
      } else if (await search.step(runs.count >= MOST.runs)) {
        this.#report({ done: search.tallies.filter(({ rung }) => rung > 0).length, total: search.tallies.length });
      } else return;
    }
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.all([this.#runs?.close(), this.#sampler.close()]);
  }

  async #prepare(): Promise<[EditedRuns, EditSearch] | undefined> {
    const { builder, program, problem } = this.#submission;
    const [{ source }, failing] = [program, this.#failing];
    const hasInputs = this.#sampler.canDraw || problem.cases.length >= LEAST_INPUTS;
    if (!hasInputs || problem.interactor || failing.input.length > MOST_BYTES || source.text.length > MOST.characters)
      return undefined;
    const syntax = await source.language.syntax?.();
    if (!syntax?.mending || !syntax.switching) return undefined;
    this.#report({});
    const edits = editsOf(source.text, { ...syntax, ...syntax.mending }, syntax.switching, failing);
    let isBuilding = true;
    const [first, drawn] = await Promise.all([
      buildTogether(builder, source, edits, syntax.switching, true)
        .then((build) => build && this.#start(build))
        .finally(() => (isBuilding = false)),
      this.#sampler.draw(DRAWN.atOnce, () => !isBuilding && this.#hasUsed(SHARES.draw)),
    ]);
    const runs = this.#runs;
    // If it does not fail with every switch off, the fault depends on how it is built, and edits would mislead.
    if (!runs || !first || first.passes) return undefined;
    const [failed, passed] = await this.#gather(runs, [...(await this.#sampler.smallStored()), ...drawn]);
    if (failed.length + passed.length < LEAST_INPUTS && !this.#sampler.hasAll) return undefined;
    this.search = new EditSearch(runs, edits);
    // The shrunk input is mended by too many edits to be the first that they meet.
    this.search.add([...failed.toSpliced(1, 0, first), ...passed]);
    return [runs, this.search];
  }

  async #start(build: SharedBuild): Promise<Probe | undefined> {
    if (this.#stop.signal.aborted) return undefined;
    const { lanes = this.#submission.pool.jobs } = this.#settings;
    this.#runs = new EditedRuns(this.#submission, build, Math.min(lanes, MOST.lanes), this.#stop.signal);
    return (await this.#runs.probe([this.#failing]))[0];
  }

  /** Failing and passing inputs: of these, and of further draws while few fail. */
  async #gather(runs: EditedRuns, examples: Example[]): Promise<[failed: Probe[], passed: Probe[]]> {
    const [failed, passed]: [Probe[], Probe[]] = [[], []];
    const isLate = (): boolean => this.#hasUsed(SHARES.gather);
    const due = performance.now() + SHARES.probe * this.#settings.forMs;
    const isEnough = (more: readonly Probe[]): boolean => {
      const failing = failed.length + more.filter(({ passes }) => !passes).length;
      if (performance.now() > due) return failing >= KEPT.leastFailing || isLate();
      return failing >= KEPT.failing && more.length >= KEPT.failing + KEPT.passing;
    };
    for (let next = examples; next.length > 0; next = await this.#sampler.draw(DRAWN.atOnce, isLate)) {
      for (const probe of await runs.probe(next, isEnough)) (probe.passes ? passed : failed).push(probe);
      if (failed.length >= KEPT.leastFailing || isLate() || this.#sampler.given.length >= DRAWN.inAll) break;
    }
    return [quickest(failed, KEPT.failing), quickest(passed, KEPT.passing)];
  }

  #hasUsed(share: number): boolean {
    return performance.now() - this.#started > share * this.#settings.forMs;
  }

  #report(progress: Omit<Progress, 'stage'>): void {
    if (!this.#stop.signal.aborted) this.#settings.report?.({ stage: 'looking for the line at fault', ...progress });
  }
}

function quickest(probes: readonly Probe[], most: number): Probe[] {
  const quick = probes.filter(({ steps }) => steps <= QUICK_STEPS);
  const others = probes.filter(({ steps }) => steps > QUICK_STEPS).sort((a, b) => a.steps - b.steps);
  return [...quick, ...others].slice(0, Math.min(most, Math.max(quick.length, LEAST_INPUTS / 2)));
}
