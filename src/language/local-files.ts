import { posix } from 'node:path';

export interface LocalFiles {
  /** Names in the working folder from which the program may read its input. */
  inputs: string[];
  /** Names to which it may write its output. */
  outputs: string[];
  /** Names that it may look for beside its own source. */
  besideSource: string[];
}

const FILE_LITERAL = /["'`]([^"'`\n]{1,200}\.(?:txt|in|inp|out|dat)|(?:\.\/)?dev\/stdin)["'`]/gi;
const WRITES = /["'][wa][bt+]*["']|ofstream|Writer\(|OutputStream\(|PrintStream\(|writeFile|appendFile|[cC]reate\(/;
const NOT_AN_INPUT = /(^|[^a-z])(out|log|err|debug|te?mp|ans|result)[^/\\]*$/i;
const MOST = 8;

/** Guesses from a source's string literals which files it was tested with on its author's machine. */
export function localFilesOf(text: string): LocalFiles {
  const [inputs, outputs, besideSource] = [new Set(['input.txt']), new Set(['output.txt']), new Set<string>()];
  const looksBesideSource = /__dirname|__file__|import\.meta/.test(text);
  for (const { 1: literal = '', 0: whole, index } of text.matchAll(FILE_LITERAL)) {
    const name = posix.normalize(literal.replaceAll('\\\\', '\\').replace(/^\$\{__dirname\}/, ''));
    const call =
      text
        .slice(Math.max(0, index - 24), index + whole.length + 12)
        .split(/[;\n]/)
        .find((part) => part.includes(whole)) ?? '';
    if (name.startsWith('..') || Buffer.byteLength(name) > 200) continue;
    if (WRITES.test(call) || NOT_AN_INPUT.test(name)) {
      if (/^[^/]*(out|ans|result)[^/]*$/i.test(name)) outputs.add(name);
      continue;
    }
    if (!name.startsWith('/')) inputs.add(name);
    if (looksBesideSource) besideSource.add(posix.basename(name));
  }
  return {
    inputs: [...inputs].slice(0, MOST),
    outputs: [...outputs].slice(0, MOST),
    besideSource: [...besideSource].slice(0, MOST),
  };
}

export function localFileWarning(action: 'read its input from' | 'wrote its output to', name: string): string {
  return `the program ${action} ${name}, which an online judge would not allow: use standard input and output there`;
}
