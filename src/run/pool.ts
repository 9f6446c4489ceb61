import { Interrupted, JudgeFault, UsageError } from '../base/errors.ts';
import { isInside, statOf } from '../base/files.ts';
import { packageRoot } from '../base/installation.ts';
import { temporaryRoot } from '../base/temporary.ts';
import { cacheRoot } from '../cache/location.ts';
import { buildSupervisor, type SupervisorBuild } from './build-supervisor.ts';
import { FairRunner } from './fair-runner.ts';
import { PlainRunner } from './plain.ts';
import { type Protection, type ProtectionName, protectionsOf } from './protections.ts';
import { SupervisedRunner } from './supervised.ts';
import type { Facts, Launch, Mechanisms, Run, Runner, RunOptions } from './types.ts';

export const MECHANISM_NAMES = ['namespaces', 'landlock', 'seccomp'] as const;

export interface SandboxSettings {
  enabled: boolean;
  require: readonly ProtectionName[];
  disable: readonly (typeof MECHANISM_NAMES)[number][];
}

/** How programs are run here, for reports. */
export interface RunnerInfo extends Mechanisms {
  protections: Protection[];
  /** What cannot be measured or confined, in sentences. */
  warnings: string[];
}

/** Hands out up to `jobs` runners, in the order in which they were asked for. */
export class RunnerPool {
  readonly jobs: number;
  readonly sandbox: SandboxSettings;
  readonly #all = new Set<Runner>();
  readonly #idle: Runner[] = [];
  readonly #waiting: { slots: number; admit(): void }[] = [];
  #build: Promise<SupervisorBuild> | undefined;
  #closed = false;
  #free: number;
  #mechanisms: Promise<Mechanisms> | undefined;

  constructor(jobs: number, sandbox: SandboxSettings) {
    this.jobs = jobs;
    this.sandbox = sandbox;
    this.#free = jobs;
  }

  use<T>(task: (runner: Runner) => Promise<T>): Promise<T> {
    return this.#withSlots(1, task);
  }

  /** Waits until nothing else runs, since parallel runs inflate each other's times. Never call it inside `use`. */
  alone<T>(task: (runner: Runner) => Promise<T>): Promise<T> {
    return this.#withSlots(this.jobs, task);
  }

  run(launch: Launch, run: Run): Promise<Facts> {
    return this.use((runner) => runOne(runner, launch, run));
  }

  /** A runner outside the count of jobs, for a warm host. It is closed with the pool at the latest. */
  async dedicated(): Promise<Runner> {
    const build = await this.#supervisor();
    if (this.#closed) throw new Interrupted();
    const runner = new FairRunner(
      'binary' in build ? new SupervisedRunner(() => this.#binary(), this.#supervisorOptions()) : new PlainRunner(),
    );
    this.#all.add(runner);
    this.#mechanisms ??= runner.mechanisms();
    this.#requireProtections(await this.#mechanisms);
    return runner;
  }

  async info(): Promise<RunnerInfo> {
    const mechanisms = await (this.#mechanisms ?? this.use((runner) => runner.mechanisms()));
    const build = await this.#supervisor();
    const protections = protectionsOf(mechanisms);
    const missing = protections.filter(({ active }) => !active);
    const warnings: string[] = [];
    if ('unavailable' in build) {
      warnings.push(
        `${build.unavailable}, so times are wall times, memory is neither measured nor limited, and programs are not confined`,
      );
    } else if (!mechanisms.seesProcesses) {
      warnings.push(
        'running programs cannot be seen in /proc here, so they are stopped by wall time, and their memory is checked only when they end',
      );
    } else if (this.sandbox.enabled && missing.length > 0) {
      warnings.push(
        `this system does not stop a program from ${missing.map(({ stops }) => stops).join(', ')}: see judge doctor`,
      );
    }
    return { ...mechanisms, protections, warnings };
  }

  /** Ends every running program; calls under way fail with `Interrupted`. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#all].map((runner) => runner.close()));
  }

  async #withSlots<T>(slots: number, task: (runner: Runner) => Promise<T>): Promise<T> {
    await new Promise<void>((admit) => {
      this.#waiting.push({ slots, admit });
      this.#admit();
    });
    let runner: Runner | undefined;
    try {
      if (this.#closed) throw new Interrupted();
      runner = this.#idle.pop() ?? (await this.dedicated());
      return await task(runner);
    } finally {
      if (runner) this.#idle.push(runner);
      this.#free += slots;
      this.#admit();
    }
  }

  #admit(): void {
    for (let next = this.#waiting[0]; next && next.slots <= this.#free; next = this.#waiting[0]) {
      this.#free -= next.slots;
      this.#waiting.shift();
      next.admit();
    }
  }

  #supervisor(): Promise<SupervisorBuild> {
    this.#build ??= buildSupervisor().catch((error: unknown) => {
      this.#build = undefined;
      throw error;
    });
    return this.#build;
  }

  /** Built again if it has left the cache, which a worker may well outlive. */
  async #binary(): Promise<string> {
    let build = await this.#supervisor();
    if ('binary' in build && !statOf(build.binary)) {
      this.#build = undefined;
      build = await this.#supervisor();
    }
    if ('binary' in build) return build.binary;
    this.#build = undefined;
    throw new JudgeFault('supervisor', build.unavailable);
  }

  #supervisorOptions(): string[] {
    if (!this.sandbox.enabled) return [];
    // The scratch folder is mounted over /dev/shm, unless that would hide the judge's own files.
    const livesInShm = [cacheRoot(), temporaryRoot(), packageRoot].some((path) => isInside('/dev/shm', path));
    return [
      'confine',
      ...MECHANISM_NAMES.filter((name) => !this.sandbox.disable.includes(name)),
      ...(livesInShm ? [] : ['shm']),
    ];
  }

  #requireProtections(mechanisms: Mechanisms): void {
    if (!this.sandbox.enabled) return;
    const lacking = protectionsOf(mechanisms).find(
      ({ name, active }) => !active && this.sandbox.require.includes(name),
    );
    if (!lacking) return;
    throw new UsageError(
      'protection-missing',
      `sandbox.require lists "${lacking.name}", which needs ${lacking.needs}; this system lacks it`,
    );
  }
}

export async function runOne(runner: Runner, launch: Launch, run: Run, options?: RunOptions): Promise<Facts> {
  const [facts] = await runner.runSome(launch, [run], options);
  return facts as Facts;
}
