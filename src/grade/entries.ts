import { displayPath } from '../base/files.ts';
import type { Problem } from '../problem/types.ts';
import type { Batch } from './batch.ts';
import type { Contestants } from './find/contestant.ts';
import type { FoundFile } from './find/found.ts';
import { fingerprintOf } from './gradebook/fingerprints.ts';
import type { Handouts } from './gradebook/handouts.ts';
import type { GradeOptions } from './options.ts';
import { type GradedSubmission, type SkippedFile, summaryOf, textOfProgram } from './result.ts';

/** What is kept of a judged file: its source and details would fill the memory in a big contest. */
export interface Entry {
  file: FoundFile;
  row: GradedSubmission;
  problem?: Problem;
  fingerprint: string;
}

export interface EntrySettings extends Pick<GradeOptions, 'onSubmission'> {
  batch: Batch;
  contestants: Contestants;
  handouts: Handouts;
  named?: Problem;
}

/** Judges a file, and says whose it is. */
export async function entryOf(file: FoundFile, settings: EntrySettings): Promise<Entry | SkippedFile> {
  const { batch, contestants, handouts, named, onSubmission } = settings;
  const path = displayPath(file.folder ?? file.path);
  if (contestants.nameOf(file) === undefined) return { path, reason: 'its path does not match --contestant' };
  const graded = await batch.grade(file);
  if (typeof graded === 'string') return { path, reason: graded, contestant: contestants.senderOf(file, named) };
  const { problem, source, result, worker, reused, error } = graded;
  const contestant = contestants.nameOf(file, problem) ?? '';
  const row = { path, contestant, ...summaryOf(result), worker: worker?.name, reused, error };
  await handouts.check(row, source, problem);
  onSubmission?.(row, result, textOfProgram(source));
  return { file: graded.file, row, problem, fingerprint: await fingerprintOf(source) };
}

export function isEntry(outcome: Entry | SkippedFile): outcome is Entry {
  return 'row' in outcome;
}
