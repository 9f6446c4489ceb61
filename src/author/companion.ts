import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { UsageError } from '../base/errors.ts';
import { statOf } from '../base/files.ts';
import type { Workspace } from '../config/workspace.ts';
import { PROBLEM_FOLDERS } from '../problem/from-workspace.ts';
import { addProblemEntry, createFile, ensureWorkspace } from './workspace-edits.ts';

export interface ReceivedProblem {
  problem: string;
  title: string;
  samples: number;
  /** Empty if the same problem had been received before. */
  created: string[];
  warnings: string[];
}

const limit = v.nullish(v.pipe(v.number(), v.minValue(0), v.maxValue(1e9)));
const stream = v.nullish(v.object({ type: v.string() }));
const messageSchema = v.object({
  name: v.string(),
  url: v.nullish(v.string()),
  interactive: v.nullish(v.boolean()),
  timeLimit: limit,
  memoryLimit: limit,
  input: stream,
  output: stream,
  tests: v.pipe(v.array(v.object({ input: v.string(), output: v.string() })), v.maxLength(1000)),
});

type Message = v.InferOutput<typeof messageSchema>;

const MAX_ID_LENGTH = 60;

/** Saves one message of Competitive Companion as a problem. It only ever adds files. */
export async function saveProblem(body: string, configFile: string | undefined): Promise<ReceivedProblem> {
  const message = parseMessage(body);
  const created: string[] = [];
  const workspace = await ensureWorkspace(configFile, created);
  const files = message.tests.flatMap(
    ({ input, output }, index) =>
      [
        [`sample-${index + 1}.in`, input],
        [`sample-${index + 1}.out`, output],
      ] as const,
  );
  const { id, isNew } = freeId(workspace, message, files);
  if (isNew) {
    for (const [name, text] of files) createFile(join(workspace.root, 'cases', id, name), text, created);
    await addProblemEntry(workspace, id, {
      title: message.name,
      url: message.url || undefined,
      interactive: message.interactive || undefined,
      timeLimit: message.timeLimit ? `${Math.ceil(message.timeLimit)}ms` : undefined,
      memoryLimit: message.memoryLimit ? `${Math.ceil(message.memoryLimit)}M` : undefined,
    });
  }
  const warnings = [
    message.interactive && `it is interactive, and no interactor is sent: add one as reference/${id}/interactor.*`,
    (message.input?.type ?? 'stdin') !== 'stdin' &&
      'its judge uses named files; here standard input and output work as well',
    files.length === 0 && 'it came with no samples',
  ];
  return {
    problem: id,
    title: message.name,
    samples: message.tests.length,
    created,
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}

function parseMessage(body: string): Message {
  let data: unknown;
  try {
    data = JSON.parse(body.replace(/^json\r?\n/, ''));
  } catch {
    throw new UsageError('bad-message', 'the message is not JSON');
  }
  const result = v.safeParse(messageSchema, data);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new UsageError(
    'bad-message',
    `the message is not a problem: ${v.getDotPath(issue) ?? 'the whole'} should be ${issue.expected}`,
  );
}

/** Only letters and digits of the name are kept, so it cannot lead out of the workspace. */
function freeId(
  { root, config }: Workspace,
  { name, url }: Message,
  files: (readonly [string, string])[],
): { id: string; isNew: boolean } {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['problem'];
  const stem = [...words.join('-')].slice(0, MAX_ID_LENGTH).join('').replace(/-$/, '');
  for (let attempt = 1; ; attempt++) {
    const id = attempt === 1 ? stem : `${stem}-${attempt}`;
    const entry = Object.hasOwn(config.problems ?? {}, id) ? config.problems?.[id] : undefined;
    if (!entry && !(id in {}) && !PROBLEM_FOLDERS.some((kind) => statOf(join(root, kind, id))))
      return { id, isNew: true };
    const holds = ([file, text]: readonly [string, string]): boolean => {
      const path = join(root, 'cases', id, file);
      return statOf(path)?.isFile() === true && readFileSync(path, 'utf8') === text;
    };
    if (entry && entry.url === (url || undefined) && files.every(holds)) return { id, isNew: false };
  }
}
