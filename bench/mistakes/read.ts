import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

export interface Mistake {
  /** Such as `routes/long-tie-keeps-hops`. */
  name: string;
  /** The problem's input, in one line. */
  input: string;
  extension: string;
  right: string;
  wrong: string;
}

const MARK = /^(\s*)(?:\/\/|#) mistake ([\w-]+): (.*)$/;

/**
 * Each source in the folder is a right solution. A comment `mistake NAME: CODE` gives what replaces the line of code
 * above it. No program keeps the comments, so one mistake's constants cannot help in finding another.
 */
export function readMistakes(folder: string): Mistake[] {
  return readdirSync(folder).flatMap((file) => {
    const text = readFileSync(join(folder, file), 'utf8');
    const [input = '', extension] = [/ input: (.*)/.exec(text)?.[1], extname(file)];
    const code: string[] = [];
    const marks = text.split('\n').flatMap((line) => {
      const [, indent, name, replacement] = MARK.exec(line) ?? [];
      if (!name && !/^(\/\/|#) /.test(line)) code.push(line);
      return name ? [{ name, at: code.length - 1, line: `${indent}${replacement}` }] : [];
    });
    return marks.map(({ name, at, line }) => ({
      name: `${file.replace(extension, '')}/${name}`,
      input,
      extension,
      right: code.join('\n'),
      wrong: code.with(at, line).join('\n'),
    }));
  });
}
