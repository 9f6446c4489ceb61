import { inLanes, mapConcurrently } from '../../base/lanes.ts';
import { once } from '../../base/memo.ts';
import { plural } from '../../base/units.ts';
import type { BuiltSubmission } from '../../engine/built-submission.ts';
import type { Session } from '../../session/session.ts';
import { Gaps } from './gaps.ts';
import { type Mutant, mutantsOf } from './mutants.ts';
import type { Screened, Screening } from './screening.ts';
import type { Solutions } from './solutions.ts';

/** Most gaps show at once, so every survivor gets a short hunt before any gets a long one. */
const HUNT = { firstMs: 150, growth: 4, leastMs: 50 };
/** A declared solution is surely wrong, where a mistake may be harmless. */
const DECLARED_WEIGHT = 10;

/** Shares out the time between trying mutants on the suite, and hunting against those that pass it. */
export class Hardening {
  readonly gaps: Gaps;
  /** How many mutants the suite rejects. */
  killed = 0;
  untried: Mutant[] = [];
  readonly #session: Session;
  readonly #screening: Screening;
  readonly #solutions: Solutions;
  readonly #warn: (message: string) => void;
  readonly #isSound = new Map<BuiltSubmission | undefined, () => Promise<boolean>>();
  #hasResult = false;

  constructor(session: Session, screening: Screening, solutions: Solutions, warn: (message: string) => void) {
    this.gaps = new Gaps(solutions.accepted, warn);
    this.#session = session;
    this.#screening = screening;
    this.#solutions = solutions;
    this.#warn = warn;
  }

  /** Without a seed, there is no hunt. */
  async run(forMs: number, seed: string | undefined): Promise<void> {
    for (const [name, solution] of this.#solutions.accepted) await this.#addMistakes(name, solution);
    await mapConcurrently(this.#solutions.wrong, this.#session.pool.jobs, (mutant) => this.#screen(mutant));
    const deadline = performance.now() + forMs;
    const leftMs = (): number => deadline - performance.now();
    for (let round = 0; round === 0 || leftMs() > HUNT.leastMs; round++) {
      await this.#screenMore(seed === undefined ? deadline : deadline - leftMs() / 2);
      const survivors = seed === undefined ? [] : this.gaps.survivors;
      if (survivors.length + this.untried.length === 0) return;
      const weightOf = ({ original }: Mutant): number => (original ? 1 : DECLARED_WEIGHT);
      // Those that have had the least time go first, in case it runs out.
      survivors.sort((a, b) => weightOf(b) - weightOf(a) || this.#huntedMs(a) - this.#huntedMs(b));
      for (const [index, mutant] of survivors.entries()) {
        if (this.gaps.isCaught(mutant) || (leftMs() < HUNT.leastMs && round > 0)) continue;
        const fairMs = leftMs() / survivors.slice(index).reduce((sum, each) => sum + weightOf(each), 0);
        const wantedMs = Math.max(HUNT.firstMs, HUNT.growth * (this.#huntedMs(mutant) / weightOf(mutant)));
        this.#report('hunting', mutant);
        await this.gaps.hunt(
          mutant,
          `${seed}/${round}/${index}`,
          weightOf(mutant) * Math.max(HUNT.leastMs, Math.min(fairMs, wantedMs)),
        );
      }
    }
  }

  async #addMistakes(name: string, solution: BuiltSubmission): Promise<void> {
    const { language } = solution.program.source;
    const syntax = await language.syntax?.();
    if (!syntax) return this.#warn(`no mistakes were made in ${name}: there is no parser for ${language.name}`);
    const passes = (submission: BuiltSubmission): Promise<boolean> => this.#screening.passesSmall(submission);
    this.untried.push(...mutantsOf(this.#session.builder, name, solution, syntax, passes));
    this.#isSound.set(
      solution,
      once(async () => {
        const flaw = await this.#screening.flawOf(solution);
        if (!flaw) return true;
        this.#warn(`${name} is left out: it is declared accepted, but gets ${flaw.verdict} on ${flaw.case}`);
        this.#solutions.accepted.delete(name);
        this.untried = this.untried.filter(({ original }) => original !== solution);
        return false;
      }),
    );
  }

  /** The deadline waits for a first result, so that even a short run on a slow suite tells something. */
  async #screenMore(deadline: number): Promise<void> {
    await inLanes(this.#session.pool.jobs, async (hasFailed) => {
      while (!hasFailed() && (!this.#hasResult || performance.now() < deadline)) {
        const mutant = this.untried.shift();
        if (!mutant) return;
        if (!(await this.#isSound.get(mutant.original)?.())) continue;
        const screened = await this.#screen(mutant, this.#hasResult ? deadline : undefined);
        this.#hasResult ||= screened !== 'broken';
      }
    });
  }

  async #screen(mutant: Mutant, deadline?: number): Promise<Screened> {
    this.#report('trying', mutant);
    const screened = await this.#screening.screen(mutant, deadline);
    if (screened === 'caught') this.killed++;
    if (screened === 'passed') await this.gaps.add(mutant);
    if (screened === 'unfinished') this.untried.unshift(mutant);
    return screened;
  }

  #huntedMs(mutant: Mutant): number {
    return this.gaps.huntedMs.get(mutant) ?? 0;
  }

  #report(stage: string, { info: { file, line } }: Mutant): void {
    const counts = `${plural(this.killed + this.gaps.missed.length, 'mutant')}, ${this.gaps.survivors.length} alive`;
    this.#session.report({ stage, detail: `${file}${line ? `:${line}` : ''} (${counts})` });
  }
}
