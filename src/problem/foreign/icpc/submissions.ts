import * as v from 'valibot';
import type { Verdict } from '../../../run/verdict.ts';
import { escapeRegExp } from '../../patterns.ts';
import type { DeclaredSolution } from '../../types.ts';
import { readYaml, scalar } from '../documents.ts';
import type { Package } from '../package.ts';
import { ICPC_VERDICT_NAMES, ICPC_VERDICTS, type IcpcVerdict, REJECTED } from '../verdict-sets.ts';
import type { Metadata } from './metadata.ts';

const RULES = 'submissions/submissions.yaml';

const verdictList = v.optional(v.array(v.picklist(ICPC_VERDICT_NAMES)));
const ruleSchema = v.looseObject({ permitted: verdictList, required: verdictList, language: v.optional(scalar) });
const HARMLESS_KEYS = [...Object.keys(ruleSchema.entries), 'authors', 'model_solution', 'use_for_time_limit'];

type Rule = v.InferOutput<typeof ruleSchema>;

const DEFAULT_RULES: Record<string, Rule> = {
  accepted: { permitted: ['AC'] },
  rejected: { required: ['RTE', 'TLE', 'WA'] },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['AC', 'TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE'], required: ['RTE'] },
  brute_force: { permitted: ['AC', 'RTE', 'TLE'], required: ['RTE', 'TLE'] },
};

/** Legacy lets a solution fail in milder ways as well. */
const LEGACY_RULES: Record<string, Rule> = {
  ...DEFAULT_RULES,
  time_limit_exceeded: { permitted: ['AC', 'WA', 'TLE'], required: ['TLE'] },
  run_time_error: { required: ['RTE'] },
};

export async function readSubmissions(pack: Package, { isLegacy, hasScores }: Metadata): Promise<DeclaredSolution[]> {
  const given = await readYaml(pack, RULES, v.record(v.string(), ruleSchema));
  const rules: Record<string, Rule> = {
    ...(isLegacy ? LEGACY_RULES : DEFAULT_RULES),
    partially_accepted: { required: hasScores ? [...ICPC_VERDICT_NAMES] : ['RTE', 'TLE', 'WA'] },
  };
  for (const [glob, rule] of Object.entries(given)) {
    rules[glob] = { ...rules[glob], ...rule };
    const unchecked = Object.keys(rule).filter((key) => !HARMLESS_KEYS.includes(key));
    if (unchecked.length > 0) pack.warn(RULES, `not checked for ${glob}: ${unchecked.join(', ')}`);
  }

  const members = pack.list('submissions').flatMap(({ name, isFolder }) => (isFolder ? pack.list(name) : []));
  return members.flatMap(({ name: path }): DeclaredSolution[] => {
    const name = path.slice('submissions/'.length);
    const matching = Object.entries(rules).flatMap(([glob, rule]) => (patternOf(glob).test(name) ? [rule] : []));
    if (!matching.some(({ permitted, required }) => permitted ?? required)) {
      pack.warn(path, 'left out, since its folder declares no verdict');
      return [];
    }
    const program = matching.some(({ language }) => language === 'python2')
      ? void pack.leaveOut(path)
      : pack.program(path);
    if (!program) return [];
    const permitted = commonTo(matching.map((rule) => rule.permitted));
    const required = commonTo(matching.map((rule) => rule.required)).filter((verdict) => permitted.includes(verdict));
    if (required.length === 0) pack.warn(RULES, `no one verdict meets all that is required of ${name}, so any will do`);
    const verdicts = required.length > 0 ? required : permitted;
    return [{ ...program, name, verdicts, permitted: permitted.join() === 'AC' ? undefined : permitted }];
  });
}

/** Our verdicts that every list allows. */
function commonTo(lists: (IcpcVerdict[] | undefined)[]): Verdict[] {
  const all: Verdict[] = ['AC', ...REJECTED];
  return all.filter((verdict) =>
    lists.every((list) => list?.some((name) => ICPC_VERDICTS[name].includes(verdict)) ?? true),
  );
}

/** A glob has `*` and `{a,b}`, and matches a submission or its folder. */
function patternOf(glob: string): RegExp {
  const source = escapeRegExp(glob.replace(/\/$/, ''))
    .replace(/(\\\*)+/g, '[^/]*')
    .replace(/\\\{([^{}]*)\\\}/g, (_, choices: string) => `(?:${choices.replaceAll(',', '|')})`);
  return new RegExp(`^${source}(/|$)`);
}
