import type { Candidate, InputStream } from '../input/supply/types.ts';
import type { Tester } from './tester.ts';

/** Where inputs come from, and what is tried on them. */
export interface Feed {
  stream: InputStream;
  tester: Tester;
  /** Of the time, in place of its kind's. */
  share?: number;
}

/** A share of the time; and turns, counted in chunks of small inputs. */
interface Pace {
  share: number;
  first: number;
  every: number;
}

/** Most mistakes show before the later kinds begin. */
const KINDS: Record<InputStream['kind'], Pace> = {
  small: { share: 12, first: 0, every: 1 },
  printed: { share: 12, first: 0, every: 0.5 },
  edited: { share: 12, first: 0, every: 1 },
  suite: { share: 6, first: 6, every: 1 },
  dear: { share: 3, first: 8, every: 1 },
  guided: { share: 1, first: 14, every: 1 },
  large: { share: 1, first: 14, every: 4 },
};

/** After about 2,000 small inputs, more of them tell little. From then on, a stream that is promising goes faster. */
const LATE = { chunks: 22, share: 7, turns: 4 };

/** A feed, and the time that it has had. */
export class Account {
  readonly feed: Feed;
  /** What was left of chunks when their time was up. */
  readonly waiting: Candidate[][] = [];
  turn: number;
  isDry = false;
  #settledMs = 0;
  #running = 0;

  constructor(feed: Feed) {
    this.feed = feed;
    this.turn = KINDS[feed.stream.kind].first;
  }

  /** With the tasks that are under way. */
  get spentMs(): number {
    return this.#settledMs + this.#running * performance.now();
  }

  get isReady(): boolean {
    return this.waiting.length > 0 || !(this.isDry || this.feed.stream.isIdle);
  }

  async charge<T>(task: () => Promise<T>): Promise<T> {
    this.#running++;
    this.#settledMs -= performance.now();
    return task().finally(() => {
      this.#running--;
      this.#settledMs += performance.now();
    });
  }
}

/**
 * Shares a hunt's time among its feeds. They take fixed turns, so that a seed repeats, but one that has had its share
 * of the time is passed over. Until `graceMs` has been spent, shares are of that, and the kinds that come first have no limit.
 */
export class Schedule {
  readonly #accounts: Account[];
  readonly #graceMs: number;
  #smallChunks = 0;

  constructor(feeds: readonly Feed[], graceMs: number) {
    this.#accounts = feeds.map((feed) => new Account(feed));
    this.#graceMs = graceMs;
  }

  /** Guided inputs only vary the others, and end with them. */
  get isExhausted(): boolean {
    return !this.#accounts.some(({ isReady, feed }) => isReady && feed.stream.kind !== 'guided');
  }

  get hasSuiteLeft(): boolean {
    return this.#accounts.some(({ isReady, feed }) => isReady && feed.stream.kind === 'suite');
  }

  /** There is one unless it `isExhausted`. */
  take(): Account {
    const ready = this.#accounts.filter(({ isReady }) => isReady);
    const due = ready.filter((account) => !this.hasHadShare(account));
    const next = (due.length > 0 ? due : ready).reduce((best, each) => (each.turn < best.turn ? each : best));
    next.turn += this.#paceOf(next).every;
    if (next.feed.stream.kind === 'small' && next.waiting.length === 0) this.#smallChunks++;
    return next;
  }

  hasHadShare(account: Account): boolean {
    const rivals = this.#accounts.filter((each) => each.isReady || each === account);
    const shares = rivals.reduce((sum, each) => sum + this.#paceOf(each).share, 0);
    const spentMs = rivals.reduce((sum, each) => sum + each.spentMs, 0);
    const { share, first } = this.#paceOf(account);
    if (spentMs < this.#graceMs && first === 0) return false;
    return account.spentMs > (share / shares) * Math.max(this.#graceMs, spentMs);
  }

  #paceOf({ feed: { stream, share } }: Account): Pace {
    const usual = KINDS[stream.kind];
    return this.#smallChunks > LATE.chunks && stream.isPromising
      ? { ...usual, share: share ?? LATE.share, every: usual.every / LATE.turns }
      : { ...usual, share: share ?? usual.share };
  }
}
