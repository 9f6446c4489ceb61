import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { statOf } from '../../base/files.ts';

/** The later ones mark a repository that was downloaded without its history. */
const MARKS = [
  ['.git', '.hg'],
  ['.gitmodules', '.gitignore', 'contest.yaml', 'problems.yaml'],
];

/** The repository that a package's folder lies in. A home folder is none, even one that is kept in git. */
export function repositoryAround(folder: string): string | undefined {
  const above: string[] = [];
  for (let at = dirname(realpathSync(folder)); at !== homedir() && at !== dirname(at); at = dirname(at)) above.push(at);
  for (const marks of MARKS) {
    const found = above.find((each) => marks.some((mark) => statOf(join(each, mark))));
    if (found) return found;
  }
  return undefined;
}
