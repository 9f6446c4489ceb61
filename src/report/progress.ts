import type { Progress } from '../session/options.ts';
import { printable } from './escape.ts';
import { clip, dim } from './terminal.ts';

const REDRAW_MS = 80;
const BAR_CELLS = 20;
const CLEAR_LINE = '\r\x1b[2K';

/** One line on stderr that is redrawn in place, and only on a terminal. */
export class ProgressLine {
  #latest: Progress | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isDrawn = false;

  readonly update = (progress: Progress): void => {
    this.#latest = progress;
    this.#timer ??= setInterval(() => this.#draw(), REDRAW_MS).unref();
  };

  clear(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    if (this.#isDrawn) process.stderr.write(CLEAR_LINE);
    this.#isDrawn = false;
  }

  #draw(): void {
    if (!this.#latest || !process.stderr.isTTY || process.env.TERM === 'dumb') return;
    const { stage, done, total, detail } = this.#latest;
    const filled = Math.round(BAR_CELLS * Math.min(1, (done ?? 0) / (total || 1)));
    const bar = total === undefined ? '' : `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${done}/${total}`;
    const text = printable([stage, bar, detail].filter(Boolean).join('  ')).replace(/\s/g, ' ');
    process.stderr.write(CLEAR_LINE + dim(clip(text, (process.stderr.columns || 80) - 1)));
    this.#isDrawn = true;
  }
}
