import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, parse, resolve } from 'node:path';
import { asJudgeError, isDiskFull, JudgeFault, UsageError } from '../base/errors.ts';
import { displayPath, entriesOf, filesBelow, statOf, userFolder } from '../base/files.ts';
import { packagePath } from '../base/installation.ts';
import type { Workspace } from '../config/workspace.ts';
import { PROBLEM_FOLDERS, problemIdsIn } from '../problem/from-workspace.ts';
import { findNamed, isSameName } from '../problem/names.ts';
import { asPlaceholder, findLettered, placeOf } from '../problem/received.ts';
import { siteNumberOf } from '../problem/sites.ts';
import { type Additions, addProblemEntry, allOrNothing, asJson } from './workspace-edits.ts';

export interface NewProblemOptions {
  name: string;
  config?: string;
}

export interface NewProblemResult {
  schemaVersion: 1;
  problem: string;
  workspace: string;
  created: string[];
  /** The problem was there, and got placeholders for what it lacked. */
  isCompleted: boolean;
}

/** Of the template's programs, those that a received problem lacks most. */
const MOST_NEEDED = /^(format|solution|statement)\./;

/** Makes a small working problem to edit, or adds what a received one lacks; and whatever is missing of a workspace. */
export async function newProblem({ name, config }: NewProblemOptions): Promise<NewProblemResult> {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,79}$/u.test(name)) {
    throw new UsageError('bad-option', `"${name}" cannot be a problem's name: use letters, digits, - and _`);
  }
  return allOrNothing(async (additions): Promise<NewProblemResult> => {
    const workspace = await additions.workspace(config);
    const { root } = workspace;
    const received = receivedProblem(workspace, name);
    if (received) addPlaceholders(workspace, received, additions);
    else addTemplate(workspace, name, additions);
    additions.create(join(root, 'tsconfig.json'), asJson(editorSettings()));
    if (!received && !workspace.config.problems?.[name])
      await addProblemEntry(workspace, name, { timeLimit: '2s', memoryLimit: '256M' });
    const problem = received ?? name;
    return { schemaVersion: 1, problem, workspace: root, created: additions.files, isCompleted: Boolean(received) };
  }).catch((error: unknown) => {
    if (isDiskFull(error)) throw new JudgeFault('disk-full', `the disk is full, so nothing of ${name} was made`);
    throw asJudgeError(error);
  });
}

/** The id of the problem from a site that a name means, as it would for `-p`. */
function receivedProblem({ root, config }: Workspace, name: string): string | undefined {
  const received = Object.entries(config.problems ?? {})
    .filter(([id, { url, title }]) => url ?? (title && statOf(join(root, 'cases', id))))
    .map(([id, entry]) => ({
      id,
      aliases: [...(entry.aliases ?? []), siteNumberOf(entry.url) ?? id].map(String),
      place: placeOf(entry, resolve(root, entry.folder ?? '.')),
    }));
  return (findNamed(received, name) ?? findLettered(received, name, userFolder())?.entry)?.id;
}

function addTemplate(workspace: Workspace, name: string, additions: Additions): void {
  const taken = PROBLEM_FOLDERS.map((kind) => join(workspace.root, kind, name)).find(statOf);
  if (taken) throw new UsageError('exists', `${displayPath(taken)} already exists: choose another name`);
  const twin = problemIdsIn(workspace).find((id) => id !== name && isSameName(id, name));
  if (twin) throw new UsageError('exists', `${twin} already exists, and -p ignores case: choose another name`);
  for (const { kind, file, text } of templateFiles()) additions.create(join(workspace.root, kind, name, file), text);
}

/** The template is another problem, so its programs are marked to be left alone until they have been rewritten. */
function addPlaceholders({ root, config }: Workspace, id: string, additions: Additions): void {
  const { title = id, url = '', reference } = config.problems?.[id] ?? {};
  for (const { kind, file, text } of templateFiles().filter(({ file }) => MOST_NEEDED.test(file))) {
    const { name: role } = parse(file);
    const isThere = entriesOf(join(root, kind, id)).some(({ name }) => isSameName(parse(name).name, role));
    if (isThere || (role === 'solution' && reference)) continue;
    additions.create(
      join(root, kind, id, file),
      role === 'statement' ? `# ${title}\n\n${url}\n` : asPlaceholder(file, text),
    );
  }
  if (additions.files.length === 0)
    throw new UsageError('exists', `${id} already exists, and has a format and a solution: choose another name`);
}

function templateFiles(): { kind: string; file: string; text: string }[] {
  return PROBLEM_FOLDERS.flatMap((kind) => {
    const folder = packagePath('src/author/template', kind);
    return filesBelow(folder).map((file) => ({ kind, file, text: readFileSync(join(folder, file), 'utf8') }));
  });
}

/** For editors only. It points into this installation, so that a workspace needs no node_modules. */
function editorSettings(): object {
  const nodeTypes = dirname(createRequire(packagePath('package.json')).resolve('@types/node/package.json'));
  return {
    compilerOptions: {
      target: 'es2023',
      module: 'preserve',
      moduleResolution: 'bundler',
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      allowImportingTsExtensions: true,
      typeRoots: [dirname(nodeTypes)],
      types: ['node'],
      paths: {
        'local-judge': [packagePath('dist/types/index.d.ts')],
        'local-judge/format': [packagePath('dist/types/format/index.d.ts')],
      },
    },
    include: ['generators', 'reference'],
  };
}
