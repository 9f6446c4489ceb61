import * as v from 'valibot';
import type { Limits } from '../../../run/types.ts';
import type { Problem } from '../../types.ts';
import { amount, positive, readYaml, scalar } from '../documents.ts';
import type { Package } from '../package.ts';

export const TASK = 'task.yaml';

const text = v.optional(scalar);
const limit = v.optional(positive);

/** Each Italian key is an older name of the one before it. The many others are about tokens and statements. */
const schema = v.object({
  name: text,
  nome_breve: text,
  title: text,
  nome: text,
  time_limit: limit,
  timeout: limit,
  memory_limit: limit,
  memlimit: limit,
  infile: text,
  outfile: text,
  n_input: v.optional(amount),
  total_value: v.optional(amount, 100),
  score_type: text,
  score_type_parameters: v.optional(v.unknown()),
  output_only: v.optional(v.union([v.boolean(), scalar]), false),
  output_only_testcases: text,
});

export interface Task {
  name: string;
  title: string;
  limits: Partial<Limits>;
  files: Problem['files'];
  caseCount?: number;
  totalPoints: number;
  /** Given only where it overrides gen/GEN. */
  scoring?: { type: string; parameters: unknown };
}

export async function readTask(pack: Package): Promise<Task> {
  const yaml = await readYaml(pack, TASK, schema);
  if (/^(true|yes)$/i.test(String(yaml.output_only)) || yaml.output_only_testcases)
    throw pack.unsupported(TASK, 'CMS output-only tasks are not supported; batch tasks are');
  const name = yaml.name ?? yaml.nome_breve ?? pack.id;
  if (!/^[\w.-]+$/.test(name)) throw pack.error(TASK, `name: expected a file name, found "${name}"`);
  const [seconds, memoryMiB] = [yaml.time_limit ?? yaml.timeout, yaml.memory_limit ?? yaml.memlimit];
  const { score_type: type, score_type_parameters: parameters, n_input: caseCount } = yaml;
  const overrides = type !== undefined && parameters !== undefined;
  if (overrides && caseCount === undefined) pack.warn(TASK, 'score_type is ignored, as in CMS: it needs n_input');

  // A key with no value means the standard stream, and an absent one the usual file.
  const source = (await pack.text(TASK)) ?? '';
  const fileOf = (key: 'infile' | 'outfile', usual: string): string | undefined =>
    (yaml[key] ?? (new RegExp(`^${key}\\s*:`, 'm').test(source) ? '' : usual)) || undefined;
  const files = { input: fileOf('infile', 'input.txt'), output: fileOf('outfile', 'output.txt') };
  return {
    name,
    title: yaml.title ?? yaml.nome ?? name,
    limits: { ...(seconds && { timeMs: seconds * 1000 }), ...(memoryMiB && { memoryMiB }) },
    files: (files.input ?? files.output) ? files : undefined,
    caseCount,
    totalPoints: yaml.total_value,
    scoring: overrides && caseCount !== undefined ? { type, parameters } : undefined,
  };
}
