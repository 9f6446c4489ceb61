import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import { Interrupted, JudgeError, JudgeFault, messageOf, UsageError } from '../../base/errors.ts';
import { formatMs } from '../../base/units.ts';
import { workersOn } from './presence.ts';
import { type RedisClient, within } from './redis.ts';
import { PREFIX, type Presence, QUEUE_NAME, type WireJob } from './wire.ts';

interface Waiter {
  resolve(reply: unknown): void;
  reject(error: unknown): void;
  /** The job is in Redis. */
  isSent: boolean;
}

const SWEEP_MS = 500;
/** A connected server may be busy with a big upload; one that has hung up is given up sooner. */
const [SILENCE_MS, OUTAGE_MS] = [60_000, 5000];
const LEAVE_MS = 1500;
const UNCLAIMED = { age: 3600 };
/** A worker that is stopped hands its jobs back by failing them. */
const JOB_OPTIONS = { attempts: 10, removeOnComplete: UNCLAIMED, removeOnFail: UNCLAIMED };

/** The jobs that one caller has under way. Each is settled once, however many workers ran it. */
export class Outbox {
  workers: Presence[] = [];
  readonly #client: RedisClient;
  readonly #queue: Queue;
  readonly #events: QueueEvents;
  readonly #waiters = new Map<string, Waiter>();
  readonly #guarded = new Set<(error: JudgeError) => void>();
  #failure: JudgeError | undefined;
  #outage: NodeJS.Timeout | undefined;

  static async open(client: RedisClient, waitMs: number, signal: AbortSignal | undefined): Promise<Outbox> {
    const bullmq = await import('bullmq');
    const settings = { connection: client.redis, prefix: PREFIX };
    const queue = new bullmq.Queue(QUEUE_NAME, { ...settings, streams: { events: { maxLen: 1000 } } });
    const outbox = new Outbox(client, queue, new bullmq.QueueEvents(QUEUE_NAME, settings));
    signal?.addEventListener('abort', () => outbox.#fail(new Interrupted()), { once: true });
    try {
      if (signal?.aborted) throw new Interrupted();
      outbox.workers = await outbox.guard(within(SILENCE_MS, workersOn(client.redis)));
    } catch (error) {
      await outbox.close();
      throw error;
    }
    outbox.#watch(waitMs).catch((error: unknown) => outbox.#fail(outbox.#explain(error)));
    return outbox;
  }

  private constructor(client: RedisClient, queue: Queue, events: QueueEvents) {
    this.#client = client;
    this.#queue = queue;
    this.#events = events;
    // Whatever goes wrong here, the sweep meets it too.
    const ignore = (): void => undefined;
    queue.on('error', ignore);
    events.on('error', ignore);
    events.on('completed', ({ jobId, returnvalue }) => this.#take(jobId)?.resolve(returnvalue));
    client.redis.on('reconnecting', () => {
      this.#outage ??= setTimeout(() => this.#fail(this.#explain('the connection is lost')), OUTAGE_MS).unref();
    });
    client.redis.on('ready', () => {
      clearTimeout(this.#outage);
      this.#outage = undefined;
    });
  }

  /** Resolves with the worker's reply, unchecked. */
  send(job: WireJob): Promise<unknown> {
    const jobId = randomUUID();
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const waiter = { resolve, reject, isSent: false };
      this.#waiters.set(jobId, waiter);
      this.#queue.add('grade', job, { jobId, ...JOB_OPTIONS }).then(() => {
        waiter.isSent = true;
      }, reject);
    });
  }

  /** Ends a wait on Redis as soon as the queue as a whole has failed. */
  guard<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      this.#guarded.add(reject);
      promise
        .then(resolve, (error: unknown) => reject(this.#explain(error)))
        .finally(() => this.#guarded.delete(reject));
    });
  }

  /** Withdraws the jobs that no worker has begun. */
  async close(): Promise<void> {
    this.#fail(new Interrupted());
    const { redis } = this.#client;
    const withdrawn = redis.status === 'ready' ? [...this.#waiters.keys()].map((id) => this.#queue.remove(id)) : [];
    const closed = Promise.allSettled([this.#events.close(), ...withdrawn]).then(() => this.#queue.close());
    await within(LEAVE_MS, closed).catch(() => undefined);
    redis.disconnect();
  }

  /** Events can be missed, and tell nothing of workers that have left, so the state itself is read now and then. */
  async #watch(waitMs: number): Promise<void> {
    const { redis, address } = this.#client;
    for (let lastHope = performance.now(); !this.#failure; await sleep(SWEEP_MS, undefined, { ref: false })) {
      this.workers = await within(SILENCE_MS, workersOn(redis));
      await within(SILENCE_MS, Promise.all([...this.#waiters].map(([id, { isSent }]) => isSent && this.#check(id))));
      if (this.workers.length > 0 || this.#waiters.size === 0) lastHope = performance.now();
      else if (performance.now() - lastHope > waitMs) {
        throw new UsageError(
          'queue-no-workers',
          `no workers on ${address} for ${formatMs(waitMs)}: start judge worker --queue with the same URL, or raise --wait`,
        );
      }
    }
  }

  async #check(id: string): Promise<void> {
    const job = await this.#queue.getJob(id);
    if (!job && this.#waiters.has(id)) throw new Error('it has lost a job, perhaps in a restart');
    if (job?.returnvalue) this.#take(id)?.resolve(job.returnvalue);
    else if (job?.finishedOn)
      this.#take(id)?.reject(new JudgeFault('worker-lost', `every worker that took it was lost: ${job.failedReason}`));
  }

  #take(id: string): Waiter | undefined {
    const waiter = this.#waiters.get(id);
    if (this.#waiters.delete(id)) this.#queue.remove(id).catch(() => undefined);
    return waiter;
  }

  #fail(error: JudgeError): void {
    this.#failure ??= error;
    for (const reject of this.#guarded) reject(this.#failure);
  }

  #explain(error: unknown): JudgeError {
    if (error instanceof JudgeError) return error;
    const next = 'what is judged so far is stored, so run the same command again';
    return new JudgeFault('queue-lost', `Redis at ${this.#client.address} failed: ${messageOf(error)}; ${next}`);
  }
}
