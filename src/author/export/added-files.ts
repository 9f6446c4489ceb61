import type { Problem } from '../../problem/types.ts';
import type { ExportTarget } from './target.ts';

/** The format's codes for languages, where they are not our ids. */
const CODES: Record<string, string> = { python: 'python3', script: 'bash' };

/** Writes `include/`: the graders and other files that are built with every solution. */
export function writeAddedFiles(target: ExportTarget, { added = {} }: Problem): void {
  for (const [language, { files, submissionName }] of Object.entries(added)) {
    for (const [name, path] of Object.entries(files))
      target.write(`include/${CODES[language] ?? language}/${name}`, { path });
    if (submissionName !== undefined) {
      target.warnings.add(
        `a package cannot rename a submission: its grader needs one in ${language} to be called ${submissionName}`,
      );
    }
  }
}
