import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { asJudgeError, UsageError } from '../base/errors.ts';
import { displayPath, filesBelow, statOf } from '../base/files.ts';
import { packagePath } from '../base/installation.ts';
import { PROBLEM_FOLDERS, problemIdsIn } from '../problem/from-workspace.ts';
import { addProblemEntry, asJson, createFile, ensureWorkspace } from './workspace-edits.ts';

export interface NewProblemOptions {
  name: string;
  config?: string;
}

export interface NewProblemResult {
  schemaVersion: 1;
  problem: string;
  workspace: string;
  created: string[];
}

/** Makes a small working problem to edit, and whatever is missing of a workspace. */
export async function newProblem({ name, config }: NewProblemOptions): Promise<NewProblemResult> {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,79}$/u.test(name)) {
    throw new UsageError('bad-option', `"${name}" cannot be a problem's name: use letters, digits, - and _`);
  }
  try {
    const created: string[] = [];
    const workspace = await ensureWorkspace(config, created);
    const { root } = workspace;
    const taken = PROBLEM_FOLDERS.map((kind) => join(root, kind, name)).find(statOf);
    if (taken) throw new UsageError('exists', `${displayPath(taken)} already exists: choose another name`);
    const twin = problemIdsIn(workspace).find((id) => id !== name && id.toLowerCase() === name.toLowerCase());
    if (twin) throw new UsageError('exists', `${twin} already exists, and -p ignores case: choose another name`);

    for (const kind of PROBLEM_FOLDERS) {
      const template = packagePath('src/author/template', kind);
      for (const file of filesBelow(template))
        createFile(join(root, kind, name, file), readFileSync(join(template, file)), created);
    }
    createFile(join(root, 'tsconfig.json'), asJson(editorSettings()), created);
    if (!workspace.config.problems?.[name])
      await addProblemEntry(workspace, name, { timeLimit: '2s', memoryLimit: '256M' });
    return { schemaVersion: 1, problem: name, workspace: root, created };
  } catch (error) {
    throw asJudgeError(error);
  }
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
