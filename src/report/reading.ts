import type { SubmissionInfo } from '../engine/result.ts';
import { bold, dim, indent } from './terminal.ts';

export function pickedUpLines({ pickedUp }: Pick<SubmissionInfo, 'pickedUp'>): string[] {
  return pickedUp ? [dim(`picked up ${Object.values(pickedUp).join(', ')}`)] : [];
}

/** The line that a job read from the statement, and how to correct it. */
export function readLines({ readInput }: SubmissionInfo): string[] {
  if (readInput === undefined) return [];
  return [`${bold('Read from the statement')} ${dim('(to correct it, pass --input)')}`, ...indent([readInput])];
}

export function unreadLines({ unread = [] }: Pick<SubmissionInfo, 'unread'>): string[] {
  if (unread.length === 0) return [];
  return [bold('The line leaves this out:'), ...indent(unread)];
}
