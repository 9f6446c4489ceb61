import { posix } from 'node:path';
import type { Place } from './types.ts';

const FRAME = /^\s+at /;
const FRAMES_SHOWN = 6;

/** Every place of `files` that a text names, in its order. `marker` is what precedes the number of the line. */
export function placesIn(
  text: string,
  files: readonly string[],
  marker = (file: string): string => `${file}:`,
): Place[] {
  // Some runtimes name a file without its folder.
  const spellings = files.flatMap((file) => [...new Set([file, posix.basename(file)])].map((name) => ({ file, name })));
  const found = spellings.flatMap(({ file, name }) => {
    const places: (Place & { at: number })[] = [];
    const mark = marker(name);
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      const line = Number.parseInt(text.slice(at + mark.length, at + mark.length + 10), 10);
      // A name that continues a word belongs to another file: Scanner.java is not r.java.
      if (line > 0 && /^[\s(]?$/.test(text[at - 1] ?? '')) places.push({ file, line, at });
    }
    return places;
  });
  return found.sort((a, b) => a.at - b.at).map(({ file, line }) => ({ file, line }));
}

/** For a trace that starts with its innermost frame. */
export function firstPlace(text: string, files: readonly string[]): Place | undefined {
  return placesIn(text, files)[0];
}

export function framesOf(trace: string): string {
  return trace
    .split('\n')
    .filter((line) => FRAME.test(line))
    .join('\n');
}

/** The repeats of a deep recursion would push the error itself out of view. */
export function withFewFrames(stderr: string, frame: RegExp = FRAME): string {
  let frames = 0;
  const isShown = (line: string): boolean => {
    frames = frame.test(line) ? frames + 1 : 0;
    return frames <= FRAMES_SHOWN;
  };
  return stderr.split('\n').filter(isShown).join('\n');
}
