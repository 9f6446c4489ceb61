import { once } from 'node:events';
import { asJudgeError, Interrupted, type JudgeError } from '../base/errors.ts';
import type { JudgeResult } from '../engine/result.ts';
import { existingPath } from '../session/adjust.ts';
import { type JudgeOptions, judge } from './judge.ts';

export interface WatchOptions extends JudgeOptions {
  /** Watching ends when this is aborted. */
  signal: AbortSignal;
  /** `isRetry`: only the case that failed last time was run, and it still fails. */
  onResult(result: JudgeResult, isRetry: boolean): void | Promise<void>;
  onError(error: JudgeError): void;
}

/** An editor saves in several steps. */
const SETTLE_MS = 60;

/** Judges a file now and after each save, the last failure first. A save ends the run under way. */
export async function watch(options: WatchOptions): Promise<void> {
  const { signal } = options;
  const watcher = (await import('chokidar')).watch(existingPath(options.file), { ignoreInitial: true });
  let current = new AbortController();
  let failedCase: string | undefined;
  let running: Promise<void> = Promise.resolve();

  const round = async (stop: AbortSignal): Promise<void> => {
    try {
      // The case may have gone, or the file may now be for another problem; the whole run will tell.
      const retry =
        failedCase === undefined
          ? undefined
          : await judge({ ...options, signal: stop, only: [failedCase] }).catch(() => undefined);
      if (retry && retry.verdict !== 'AC') return await options.onResult(retry, retry.verdict !== 'CE');
      const result = await judge({ ...options, signal: stop });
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

  const settling = setTimeout(restart, SETTLE_MS);
  watcher.on('all', (event) => event !== 'unlink' && settling.refresh());
  watcher.on('error', (error) => options.onError(asJudgeError(error)));
  if (!signal.aborted) await once(signal, 'abort');
  clearTimeout(settling);
  current.abort();
  await Promise.all([watcher.close(), running]);
}
