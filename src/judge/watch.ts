import { once } from 'node:events';
import { asJudgeError, Interrupted, type JudgeError } from '../base/errors.ts';
import { existingPath, userPath } from '../base/files.ts';
import type { JudgeResult } from '../engine/result.ts';
import { withSession } from '../session/session.ts';
import { type JudgeOptions, judgeIn } from './judge.ts';
import { WatchedFiles } from './watched-files.ts';

export interface WatchOptions extends JudgeOptions {
  /** Watching ends when this is aborted. */
  signal: AbortSignal;
  /** `isRetry`: only the case that failed last time was run, and it still fails. */
  onResult(result: JudgeResult, isRetry: boolean): void | Promise<void>;
  onError(error: JudgeError): void;
}

/** An editor saves in several steps. */
const SETTLE_MS = 60;

/** Judges a file now and whenever it or its cases change, the last failure first. A change ends the run under way. */
export async function watch(options: WatchOptions): Promise<void> {
  const { signal } = options;
  const source = existingPath(options.file);
  let current = new AbortController();
  let failedCase: string | undefined;
  let running: Promise<void> = Promise.resolve();

  const judge = (stop: AbortSignal, only = options.only): Promise<JudgeResult> => {
    const settings = { ...options, signal: stop, only };
    return withSession(settings, (session) => judgeIn(session, settings, (read) => files.follow(session, read)));
  };
  const round = async (stop: AbortSignal): Promise<void> => {
    try {
      // The case may have gone, or the file may now be for another problem; the whole run will tell.
      const retry = failedCase === undefined ? undefined : await judge(stop, [failedCase]).catch(() => undefined);
      if (retry && (retry.failure || retry.verdict === 'CE'))
        return await options.onResult(retry, retry.verdict !== 'CE');
      const result = await judge(stop);
      failedCase = result.failure?.case;
      await options.onResult(result, false);
    } catch (error) {
      if (!(error instanceof Interrupted)) options.onError(asJudgeError(error));
    }
  };
  const restart = (): void => {
    current.abort();
    current = new AbortController();
    const stop = current.signal;
    running = running.then(() => round(stop));
  };

  let settling: NodeJS.Timeout | undefined;
  const onChange = (path: string): void => {
    // Whoever adds a case wants to see it run.
    if (path !== source) failedCase = undefined;
    clearTimeout(settling);
    if (!signal.aborted) settling = setTimeout(restart, SETTLE_MS);
  };
  const files = new WatchedFiles(source, onChange, (error) => options.onError(asJudgeError(error)));
  await files.add(options.cases === undefined ? [source] : [source, userPath(options.cases)]);
  onChange(source);
  if (!signal.aborted) await once(signal, 'abort');
  clearTimeout(settling);
  current.abort();
  await running;
  await files.close();
}
