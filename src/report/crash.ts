import type { Diagnosis } from '../engine/result.ts';
import { bold, clip, dim, terminalWidth } from './terminal.ts';

/** The place in the form that editors link, the cause, and the line itself. */
export function diagnosisLines({ file, line, sourceLine, cause }: Diagnosis, submitted: string): string[] {
  const fileName = file ?? submitted;
  const heading = `${bold(line === undefined ? `${fileName}:` : `${fileName}:${line}:`)} ${cause}`;
  return sourceLine ? [heading, `  ${dim(`${line} |`)} ${clip(sourceLine, terminalWidth() - 14)}`] : [heading];
}

/** Follows a report that was shown before the diagnosis was ready. */
export function lateDiagnosisLines({ diagnosis, file }: { diagnosis?: Diagnosis; file: string }): string[] {
  return diagnosis ? ['', ...diagnosisLines(diagnosis, file)] : [];
}
