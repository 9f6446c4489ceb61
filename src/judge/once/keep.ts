import { dirname, join } from 'node:path';
import type { Content } from '../../base/content.ts';
import { statOf, userPath, writeAtomically } from '../../base/files.ts';
import { hashContent } from '../../cache/hash.ts';
import { ownCasesFolder } from '../../problem/cases/beside.ts';
import type { Problem } from '../../problem/types.ts';

/** Writes `own-N.in` where the next `judge` finds it. It replaces nothing, and keeps one input once. */
export function keepCase(
  problem: Problem,
  file: string,
  input: Content,
  answer: Content | undefined,
): { inputPath: string; answerPath?: string } {
  const folder = folderFor(problem, userPath(file));
  const hash = hashContent(input);
  for (let number = 1; ; number++) {
    const [inputPath, answerPath] = [join(folder, `own-${number}.in`), join(folder, `own-${number}.out`)];
    const isFree = !statOf(inputPath) && !statOf(answerPath);
    if (!isFree && !(statOf(inputPath) && hashContent({ path: inputPath }) === hash)) continue;
    if (answer && !statOf(answerPath)) writeAtomically(answerPath, answer);
    if (isFree) writeAtomically(inputPath, input);
    return { inputPath, answerPath: statOf(answerPath) && answerPath };
  }
}

function folderFor({ savingFolder, casesFolder, origin, root }: Problem, source: string): string {
  const isFolderOfCases = origin === 'folder' && root !== dirname(source) && statOf(root)?.isDirectory();
  return savingFolder ?? casesFolder ?? (isFolderOfCases ? root : ownCasesFolder(source));
}
