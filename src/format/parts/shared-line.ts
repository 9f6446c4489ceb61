import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { Block } from './block.ts';
import { Line } from './line.ts';
import type { Part } from './part.ts';
import { Rule } from './rule.ts';

/** Steps that stand on one line, as in `k a1 ... ak x`. */
export class SharedLine extends Block {
  override read(reader: Reader, fields: Fields): void {
    reader.shareLine(() => super.read(reader, fields));
  }

  override write(record: Fields): string {
    return joinLines(this.parts.map((part) => part.write(record)));
  }
}

/** The same steps on one line. Those that are a line already need no wrapping, which would slow their reading. */
export function shareOneLine(steps: readonly Part[]): Part[] {
  const parts = steps.flatMap((part) => (part instanceof SharedLine ? part.parts : [part]));
  const written = parts.filter((part) => !(part instanceof Rule));
  if (written.length === 1 && !written[0]?.blocks) return parts;
  for (const part of written.slice(0, -1)) if (part instanceof Line) part.keepLastToWord();
  const line = new SharedLine();
  line.parts.push(...parts);
  return [line];
}

export function joinLines(texts: readonly string[]): string {
  let line = '';
  for (const text of texts) {
    if (text.length > 1) line += (line === '' ? '' : ' ') + text.slice(0, -1).replaceAll('\n', ' ');
  }
  return `${line}\n`;
}
