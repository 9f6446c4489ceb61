import type { RunnerPool } from '../run/pool.ts';
import type { Facts, Launch, Run, Runner } from '../run/types.ts';
import type { Program } from './types.ts';

const HOST_MEMORY_MIB = 64;

/** The warm hosts of one program: as many as have been needed at once. */
export class WarmHosts {
  readonly #pool: RunnerPool;
  readonly #launch: Launch;
  readonly #idle: Runner[] = [];
  readonly #all = new Set<Runner>();

  private constructor(pool: RunnerPool, launch: Launch) {
    this.#pool = pool;
    this.#launch = launch;
  }

  /** Undefined if the program has no warm host. It gets the limits and the files of the `cold` launch. */
  static async of(pool: RunnerPool, program: Program, cold: Launch): Promise<WarmHosts | undefined> {
    const { limits, localFiles, inputAliases, outputAliases } = cold;
    const warm = (await pool.info()).native ? await program.warmLaunch(limits) : undefined;
    return (
      warm && new WarmHosts(pool, { ...warm, localFiles, inputAliases, outputAliases, stackMiB: limits.memoryMiB })
    );
  }

  /** Runs at least the first of `runs`. */
  async runSome(runs: readonly Run[], timeMs: number, signal?: AbortSignal): Promise<Facts[]> {
    const host = this.#idle.pop() ?? (await this.#pool.dedicated());
    this.#all.add(host);
    const launch = this.#launch;
    const limits = { ...launch.limits, timeMs, memoryMiB: launch.limits.memoryMiB + HOST_MEMORY_MIB };
    const results = await host.runSome({ ...launch, limits }, runs, { warm: true, signal });
    this.#idle.push(host);
    // The host's memory is not the program's.
    for (const facts of results) facts.peakKiB = null;
    return results;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((host) => host.close()));
  }
}
