import { readFileSync } from 'node:fs';
import type { Content } from '../../base/content.ts';
import type { Outcome } from '../../check/outcome.ts';
import type { LoadedModules } from './loaded.ts';

/** Text, or the file that holds it: big texts need not pass through the main thread. */
export type Text = string | { path: string };

/** What the main thread may ask of a reference, a brute force or a checker that is a function. */
export const programCalls = {
  solve(modules: LoadedModules, input: Text, role: 'reference' | 'brute'): { output: string; ms: number } {
    const text = read(input);
    const started = performance.now();
    return { output: modules.solve(text, role), ms: performance.now() - started };
  },

  check: (modules: LoadedModules, input: Text, output: Text, answer: Text): Outcome =>
    modules.check({ input: read(input), output: read(output), answer: read(answer) }),
};

export function asText(content: Content): Text {
  return Buffer.isBuffer(content) ? content.toString() : { path: content.path };
}

export function read(text: Text): string {
  return typeof text === 'string' ? text : readFileSync(text.path, 'utf8');
}
