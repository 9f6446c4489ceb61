import { discard, EMPTY, writeContent } from '../base/content.ts';
import { Interrupted, JudgeFault } from '../base/errors.ts';
import { temporaryPath } from '../base/temporary.ts';
import { Connection, ConnectionLost } from './connection.ts';
import { inPieces } from './live-input.ts';
import type {
  Facts,
  Interaction,
  InteractOptions,
  Launch,
  LiveRun,
  Mechanisms,
  Party,
  Run,
  Runner,
  RunOptions,
} from './types.ts';
import { type Frame, MODE, Request } from './wire.ts';

/** A batch ends after this long, so that progress shows and a verdict can cut the suite short. */
const SLICE_MS = 40;
/** The supervisor holds a whole request, and its size is the floor of every program's peak memory. */
const BATCH_BYTES = 64 * 1024;
/** A longer input goes by file: in a request it would be copied three times, and stay in the supervisor. */
const MOST_INLINE_BYTES = 1024 * 1024;
const INPUT_PIECE_BYTES = 16 * 1024;
const ATTEMPTS = 3;

/** Runs programs through the native supervisor, starting another if it is killed. */
export class SupervisedRunner implements Runner {
  readonly #binary: () => Promise<string>;
  readonly #options: string[];
  #connection: Connection | undefined;
  #mechanisms: Mechanisms | undefined;
  #leaving: Promise<unknown> | undefined;
  #closed = false;

  constructor(binary: () => Promise<string>, options: string[]) {
    this.#binary = binary;
    this.#options = options;
  }

  async runSome(launch: Launch, runs: readonly Run[], { warm, signal }: RunOptions = {}): Promise<Facts[]> {
    const [first] = runs;
    if (first && Buffer.isBuffer(first.stdin) && first.stdin.length > MOST_INLINE_BYTES) {
      const stdin = { path: temporaryPath('input') };
      writeContent(stdin.path, first.stdin);
      return this.runSome(launch, [{ ...first, stdin }], { warm, signal }).finally(() => discard(stdin));
    }
    const batch = runs.slice(0, fittingCount(runs));
    const spill = temporaryPath('output');
    const request = new Request()
      .number(warm ? MODE.warm : MODE.cold)
      .number(SLICE_MS)
      .launch(launch)
      .number(batch.length);
    for (const [index, run] of batch.entries()) request.run(run, `${spill}-${index}`);
    const frames = await this.#exchange((connection) => connection.send(request.finish()), signal);
    return frames.map((frame, index) => frame.facts(`${spill}-${index}`));
  }

  async runLive(launch: Launch, { stdin, onOutput, signal }: LiveRun): Promise<Facts> {
    const isFed = Symbol.asyncIterator in stdin;
    const spill = temporaryPath('output');
    const request = new Request().number(MODE.live).number(Number(isFed)).launch(launch);
    request.run({ stdin: isFed ? EMPTY : stdin }, spill);
    const passOn = (frame: Frame): void =>
      onOutput(frame.number() === 1 ? 'stdout' : 'stderr', frame.bytes(), {
        readInput: frame.number() === 1,
        missedFiles: frame.missedFiles(),
      });
    const [frame] = await this.#exchange((connection) => {
      const reply = connection.send(request.finish(), passOn);
      return isFed ? Promise.race([reply, feed(connection, stdin, reply)]) : reply;
    }, signal);
    return (frame as Frame).facts(spill);
  }

  async interact(
    first: Party,
    second: Party,
    acceptCode: number,
    { signal, isPatient = false }: InteractOptions = {},
  ): Promise<Interaction> {
    const request = new Request().number(MODE.interactive).number(acceptCode).number(Number(isPatient));
    for (const { launch, run } of [first, second]) request.launch(launch).run(run, '');
    const [ours, theirs] = (await this.#exchange((connection) => connection.send(request.finish()), signal)) as [
      Frame,
      Frame,
    ];
    const submission = ours.facts('');
    const interactor = theirs.facts('');
    return { submission, interactor, interactorFirst: interactor.firstToEnd, transcript: String(submission.trace) };
  }

  async mechanisms(): Promise<Mechanisms> {
    if (!this.#mechanisms) await this.#exchange(async () => []);
    return this.#mechanisms as Mechanisms;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#drop();
    await this.#leaving;
  }

  async #exchange(talk: (connection: Connection) => Promise<Frame[]>, signal?: AbortSignal): Promise<Frame[]> {
    const interrupt = (): void => this.#drop();
    signal?.addEventListener('abort', interrupt);
    try {
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (this.#closed || signal?.aborted) throw new Interrupted();
        try {
          return await talk(this.#connection ?? (await this.#connect(signal)));
        } catch (error) {
          this.#drop();
          if (!(error instanceof ConnectionLost)) throw error;
        }
      }
      throw new JudgeFault('supervisor', `the supervisor was killed ${ATTEMPTS} times during one run`);
    } finally {
      signal?.removeEventListener('abort', interrupt);
    }
  }

  async #connect(signal?: AbortSignal): Promise<Connection> {
    const binary = await this.#binary();
    if (this.#closed || signal?.aborted) throw new Interrupted();
    const connection = new Connection(binary, [temporaryPath('scratch'), ...this.#options]);
    this.#connection = connection;
    const [hello] = (await connection.ready) as [Frame];
    this.#mechanisms = {
      native: true,
      confined: this.#options.includes('confine'),
      namespaces: hello.number() === 1,
      readOnlyTree: hello.number() === 1,
      landlockAbi: hello.number(),
      seccomp: hello.number() === 1,
      seesProcesses: hello.number() === 1,
    };
    return connection;
  }

  #drop(): void {
    this.#leaving = Promise.all([this.#leaving, this.#connection?.close(new Interrupted())]);
    this.#connection = undefined;
  }
}

/** Sends a live run its input, until that ends or the `reply` has come. */
async function feed(connection: Connection, stdin: AsyncIterable<Buffer>, reply: Promise<Frame[]>): Promise<Frame[]> {
  let isOver = false;
  const end = (): void => {
    isOver = true;
  };
  reply.then(end, end);
  const post = (piece: Buffer): Promise<void> =>
    connection.post(new Request().number(MODE.input).bytes(piece).finish());
  for await (const piece of inPieces(stdin, INPUT_PIECE_BYTES)) {
    if (isOver) break;
    await post(piece);
  }
  if (!isOver) await post(EMPTY);
  return reply;
}

function fittingCount(runs: readonly Run[]): number {
  let bytes = 0;
  const overflow = runs.findIndex(({ stdin }) => {
    bytes += 200 + (Buffer.isBuffer(stdin) ? stdin.length : 0);
    return bytes > BATCH_BYTES;
  });
  return overflow < 0 ? runs.length : Math.max(1, overflow);
}
