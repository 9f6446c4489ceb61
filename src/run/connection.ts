import { spawn } from 'node:child_process';
import { JudgeFault } from '../base/errors.ts';
import { FRAME, Frame } from './wire.ts';

/** The supervisor went away without saying why: someone killed it. */
export class ConnectionLost extends Error {}

/** One supervisor process, and the messages to and from it. */
export class Connection {
  readonly ready: Promise<Frame[]>;
  readonly #process;
  readonly #gone: Promise<unknown>;
  #unread: Buffer = Buffer.alloc(0);
  #frames: Frame[] = [];
  #waiter: { resolve(frames: Frame[]): void; reject(error: Error): void } | undefined;
  #failure: Error | undefined;
  #onOutput: ((frame: Frame) => void) | undefined;

  constructor(binary: string, args: string[]) {
    // In a session of its own it has no terminal, and outlives a Ctrl-C or a kill long enough to clean up.
    // Every command comes this way, and loading execa would add a fifth to a short one.
    this.#process = spawn(binary, args, { stdio: ['pipe', 'pipe', 'ignore'], detached: true, env: {}, cwd: '/' });
    this.#gone = new Promise((resolve) => this.#process.on('close', resolve).on('error', resolve));
    this.ready = this.#reply();
    this.#process.stdin.on('error', () => this.#fail(new ConnectionLost()));
    this.#process.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    this.#process.stdout.on('close', () => this.#fail(new ConnectionLost()));
    this.#process.on('error', (error) =>
      this.#fail(new JudgeFault('supervisor', `cannot start the supervisor: ${error.message}`)),
    );
  }

  send(request: Buffer, onOutput?: (frame: Frame) => void): Promise<Frame[]> {
    const reply = this.#reply();
    this.#onOutput = onOutput;
    if (!this.#failure) this.#process.stdin.write(request);
    return reply;
  }

  /** Sends a message that has no reply, and waits until there is room for the next. */
  post(message: Buffer): Promise<void> {
    return new Promise((resolve) => this.#process.stdin.write(message, () => resolve()));
  }

  /** Closing its stdin makes the supervisor kill what it runs, and leave. */
  async close(reason: Error = new ConnectionLost()): Promise<void> {
    this.#fail(reason);
    this.#process.stdin.destroy();
    await this.#gone;
  }

  #reply(): Promise<Frame[]> {
    return new Promise((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      else this.#waiter = { resolve, reject };
    });
  }

  #receive(chunk: Buffer): void {
    let data = this.#unread.length > 0 ? Buffer.concat([this.#unread, chunk]) : chunk;
    while (data.length >= 4 && data.length >= 4 + data.readUInt32LE()) {
      const end = 4 + data.readUInt32LE();
      this.#take(new Frame(data.subarray(4, end)));
      data = data.subarray(end);
    }
    this.#unread = data;
  }

  #take(frame: Frame): void {
    if (frame.kind === FRAME.output) return void this.#onOutput?.(frame);
    if (frame.kind === FRAME.error) this.#fail(new JudgeFault('supervisor', frame.text()));
    if (frame.kind !== FRAME.end) this.#frames.push(frame);
    if (frame.kind === FRAME.facts) return;
    this.#waiter?.resolve(this.#frames);
    this.#frames = [];
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    this.#waiter?.reject(this.#failure);
  }
}
