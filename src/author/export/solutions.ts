import { basename, parse } from 'node:path';
import { ICPC_VERDICT_NAMES, type IcpcVerdict } from '../../problem/foreign/verdict-sets.ts';
import type { ProblemPrograms } from '../../problem/programs.ts';
import type { DeclaredSolution } from '../../problem/types.ts';
import type { Verdict } from '../../run/verdict.ts';
import { type ExportTarget, safeName } from './target.ts';

const COUNTERPARTS: Partial<Record<Verdict, IcpcVerdict>> = {
  AC: 'AC',
  WA: 'WA',
  PE: 'WA',
  TLE: 'TLE',
  RE: 'RTE',
  MLE: 'RTE',
};
const FOLDERS = { AC: 'accepted', WA: 'wrong_answer', TLE: 'time_limit_exceeded', RTE: 'run_time_error' } as const;

/** Writes `submissions/`, and returns how many it holds. */
export async function writeSolutions(target: ExportTarget, programs: ProblemPrograms): Promise<number> {
  const { problem } = programs;
  const rules: Record<string, { permitted?: readonly IcpcVerdict[]; required?: IcpcVerdict[] }> = {};
  const taken = new Set<string>();
  for (const solution of problem.solutions) {
    const required = coarsen(solution.verdicts);
    if (required.length === 0) {
      target.warnings.add(`${solution.name} is left out: a package cannot declare ${solution.verdicts.join(' or ')}`);
      continue;
    }
    const source = await programs.read(solution);
    const isFolder = Object.keys(source.companions).length > 0;
    const folder = folderFor(required);
    const file = safeName(basename(solution.path));
    let name = `${folder}/${isFolder ? file.replaceAll('.', '_') : file}`;
    while (taken.has(name)) name = `${folder}/_${parse(name).base}`;
    taken.add(name);
    if (isFolder) target.writeSource(`submissions/${name}`, source);
    else target.write(`submissions/${name}`, source.bytes);

    if (folder === FOLDERS.AC) continue;
    // Our verdict is that of the first failure, and promises nothing of the cases after it.
    rules[folder] = { permitted: ICPC_VERDICT_NAMES };
    const permitted = permittedOf(solution, required);
    if (permitted || required.length > 1) rules[name] = { permitted, required };
  }
  if (Object.keys(rules).length > 0) target.writeYaml('submissions/submissions.yaml', rules);
  if (![...taken].some((name) => name.startsWith(`${FOLDERS.AC}/`)))
    target.warnings.add('other systems need an accepted solution: put one in submissions/accepted');
  return taken.size;
}

function folderFor([first = 'AC', ...others]: IcpcVerdict[]): string {
  return others.length === 0 ? FOLDERS[first] : first === 'AC' ? 'borderline' : 'rejected';
}

function permittedOf({ permitted }: DeclaredSolution, required: IcpcVerdict[]): IcpcVerdict[] | undefined {
  return permitted ? coarsen(permitted) : required.includes('AC') ? required : undefined;
}

/** OLE is a wrong answer in some systems and a crash in others, so it counts only where it stands alone. */
function coarsen(verdicts: Verdict[]): IcpcVerdict[] {
  const names = verdicts.join() === 'OLE' ? ['WA', 'RTE'] : verdicts.flatMap((verdict) => COUNTERPARTS[verdict] ?? []);
  return ICPC_VERDICT_NAMES.filter((name) => names.includes(name));
}
