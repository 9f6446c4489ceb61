import { discard } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import { once } from '../base/memo.ts';
import { compareOutputs } from '../check/compare.ts';
import type { RunnerPool } from '../run/pool.ts';
import type { Facts, Launch, Run, Runner } from '../run/types.ts';
import type { Program } from './types.ts';

export interface QuickSettings {
  cold?: boolean;
  signal?: AbortSignal;
  /** Told when warm runs are given up. */
  warn(message: string): void;
}

const FIRST_CHECKS = 3;
/** A later case also runs cold once warm runs have taken this many times as long as the last cold one. */
const CHECK_INTERVAL = 30;
/** A longer run gains nothing from a warm start, and a cold one must decide whether it is too long. */
const WARM_TIME_MS = 1000;
const HOST_MEMORY_MIB = 64;
/** A host that ends more often than this costs more than it saves. */
const RUNS_PER_LOST_HOST = 4;

/** Runs a program on many small inputs: on warm hosts while those agree with cold runs, otherwise cold. */
export class QuickProgram {
  readonly #pool: RunnerPool;
  readonly #program: Program;
  readonly #launch: Launch;
  readonly #settings: QuickSettings;
  readonly #idle: Runner[] = [];
  readonly #hosts: Runner[] = [];
  #isWarm: boolean;
  #checks = 0;
  #creditMs = 0;
  #runs = 0;
  #lostHosts = 0;

  constructor(pool: RunnerPool, program: Program, launch: Launch, settings: QuickSettings) {
    this.#pool = pool;
    this.#program = program;
    this.#launch = launch;
    this.#settings = settings;
    this.#isWarm = !settings.cold;
  }

  get isWarm(): boolean {
    return this.#isWarm;
  }

  /** Runs at least the first of `runs`. A shorter `timeMs` stops them sooner. */
  async runSome(runs: readonly Run[], timeMs: number = this.#launch.limits.timeMs): Promise<Facts[]> {
    const launch = this.#isWarm ? await this.#warmLaunch() : undefined;
    // A host is started with the files that a cold run has shown the program to need.
    if (!launch || launch.localFiles?.isSettled === false) return this.#cold(runs, timeMs);
    const isChecked = this.#checks < FIRST_CHECKS || this.#creditMs > 0;
    const results = await this.#warm(launch, isChecked ? runs.slice(0, 1) : runs, Math.min(timeMs, WARM_TIME_MS));
    const last = results.length - 1;
    const warm = results[last] as Facts;
    const hasAnswered = warm.ending.kind === 'exited';
    if (hasAnswered && !isChecked) return results;

    const [cold] = (await this.#cold([runs[last] as Run], timeMs)) as [Facts];
    if (hasAnswered) this.#compare(warm, cold);
    else if (cold.wallMs < WARM_TIME_MS / 2 && ++this.#lostHosts > 2 + this.#runs / RUNS_PER_LOST_HOST)
      this.goCold('keeps ending its warm host');
    discard(warm.stdout);
    return results.with(last, cold);
  }

  /** `cause` completes a sentence about the program. */
  goCold(cause = 'gave different results warm and cold'): void {
    if (this.#isWarm)
      this.#settings.warn(`${this.#program.source.name} ${cause}, so it ran cold from then on, which is slower`);
    this.#isWarm = false;
  }

  async close(): Promise<void> {
    this.#isWarm = false;
    await Promise.all(this.#hosts.map((host) => host.close()));
  }

  readonly #warmLaunch = once(async (): Promise<Launch | undefined> => {
    const { limits, localFiles, inputAliases, outputAliases } = this.#launch;
    try {
      const launch = (await this.#pool.info()).native ? await this.#program.warmLaunch(limits) : undefined;
      this.#isWarm &&= launch !== undefined;
      return launch && { ...launch, localFiles, inputAliases, outputAliases, stackMiB: limits.memoryMiB };
    } catch (error) {
      if (!(error instanceof JudgeFault)) throw error;
      return void this.goCold(`has no warm host here (${error.message.split('\n', 1)[0]})`);
    }
  });

  async #warm(launch: Launch, runs: readonly Run[], timeMs: number): Promise<Facts[]> {
    const host = this.#idle.pop() ?? (await this.#pool.dedicated());
    if (!this.#hosts.includes(host)) this.#hosts.push(host);
    const limits = { ...launch.limits, timeMs, memoryMiB: launch.limits.memoryMiB + HOST_MEMORY_MIB };
    const results = await host.runSome({ ...launch, limits }, runs, { warm: true, signal: this.#settings.signal });
    this.#idle.push(host);
    this.#runs += results.length;
    for (const facts of results) {
      this.#creditMs += facts.wallMs;
      // The host's memory is not the program's.
      facts.peakKiB = null;
    }
    return results;
  }

  #cold(runs: readonly Run[], timeMs: number): Promise<Facts[]> {
    const launch = { ...this.#launch, limits: { ...this.#launch.limits, timeMs }, killAfterMs: timeMs };
    return this.#pool.use((runner) => runner.runSome(launch, runs, { signal: this.#settings.signal }));
  }

  #compare(warm: Facts, cold: Facts): void {
    this.#checks++;
    this.#creditMs = -CHECK_INTERVAL * Math.max(1, cold.wallMs);
    const [warmPassed, coldPassed] = [warm, cold].map(({ ending }) => ending.kind === 'exited' && ending.code === 0);
    const printedAlike = !coldPassed || compareOutputs(cold.stdout, warm.stdout, { spacing: 'exact' }).verdict === 'AC';
    if (warmPassed !== coldPassed || !printedAlike) this.goCold();
  }
}
