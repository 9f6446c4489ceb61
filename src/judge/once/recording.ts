import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import { Interrupted } from '../../base/errors.ts';
import { MIB } from '../../base/units.ts';

/** A pipe that is silent for this long may be waiting for the program's output. */
const PAUSE_MS = 50;
const READ_AHEAD_BYTES = 64 * MIB;

/** A stream, with all that it has given so far. */
export class Recording {
  readonly #source: AsyncIterator<Buffer>;
  readonly #chunks: Buffer[] = [];
  #size = 0;
  #hasEnded = false;
  #pending: Promise<void> | undefined;

  constructor(source: AsyncIterable<Buffer>) {
    this.#source = source[Symbol.asyncIterator]();
  }

  bytes(): Buffer {
    return Buffer.concat(this.#chunks);
  }

  /** Reads while there is something to read. True if that was the end. */
  async readAhead(): Promise<boolean> {
    while (!this.#hasEnded && this.#size < READ_AHEAD_BYTES) {
      let timer: NodeJS.Timeout | undefined;
      // On a busy machine the time may be up before the pipe has been looked at.
      const pause = new Promise<'paused'>((resolve) => {
        timer = setTimeout(() => setImmediate(resolve, 'paused'), PAUSE_MS);
      });
      if ((await Promise.race([this.#readOne(), pause]).finally(() => clearTimeout(timer))) === 'paused') break;
    }
    return this.#hasEnded;
  }

  async readToEnd(signal?: AbortSignal): Promise<void> {
    while (!this.#hasEnded) {
      if (signal?.aborted) throw new Interrupted();
      await (this.#size < READ_AHEAD_BYTES ? this.readAhead() : this.#readOne());
    }
  }

  async *replay(): AsyncGenerator<Buffer> {
    for (let index = 0; ; index++) {
      if (index === this.#chunks.length && !this.#hasEnded) await this.#readOne();
      const chunk = this.#chunks[index];
      if (!chunk) return;
      yield chunk;
    }
  }

  #readOne(): Promise<void> {
    this.#pending ??= this.#source.next().then(({ done, value }) => {
      this.#pending = undefined;
      this.#hasEnded = done === true;
      if (done) return;
      this.#chunks.push(value);
      this.#size += value.length;
      refuseAbove(CEILINGS.caseBytes, this.#size, 'the input', 'it');
    });
    return this.#pending;
  }
}
