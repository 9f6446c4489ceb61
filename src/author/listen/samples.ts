import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, statOf } from '../../base/files.ts';
import type { Additions } from '../workspace-edits.ts';
import type { Message } from './message.ts';

/** Adds the samples that a problem's folder lacks. Returns a warning for each answer there that the site's is not. */
export function saveSamples(folder: string, tests: Message['tests'], additions: Additions): string[] {
  const used = new Set<string>();
  return tests.flatMap(({ input, output }) => {
    for (let number = 1; ; number++) {
      const [inputPath, answerPath] = [join(folder, `sample-${number}.in`), join(folder, `sample-${number}.out`)];
      if (used.has(inputPath) || (statOf(inputPath) && !holds(inputPath, input))) continue;
      used.add(inputPath);
      additions.create(inputPath, input);
      additions.create(answerPath, output);
      if (holds(answerPath, output)) return [];
      return `${displayPath(answerPath)} is not what the site has now: remove it and send the problem again to take that`;
    }
  });
}

export function hasSamples(folder: string, tests: Message['tests']): boolean {
  return tests.every(({ input }, index) => holds(join(folder, `sample-${index + 1}.in`), input));
}

/** An interactive problem's sample shows a talk, which no program could be given as its input. */
export function transcriptOf(tests: Message['tests']): string {
  const talks = tests.map(
    ({ input, output }, index) =>
      `## Sample ${index + 1}\n\nThe judge says:\n\n${fenced(input)}\n\nThe program says:\n\n${fenced(output)}\n`,
  );
  return talks.join('\n');
}

function fenced(text: string): string {
  return `\`\`\`\n${text.trimEnd()}\n\`\`\``;
}

function holds(path: string, text: string): boolean {
  return statOf(path)?.isFile() === true && readFileSync(path, 'utf8').trimEnd() === text.trimEnd();
}
