import { readFileSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { isInside, statOf, userFolder } from '../base/files.ts';
import type { ProblemConfig } from '../config/schema.ts';
import type { Workspace } from '../config/workspace.ts';
import { PROBLEM_FOLDERS } from '../problem/from-workspace.ts';
import { letterOf, siteNumberOf } from '../problem/sites.ts';
import { type Message, newEntryFor, parseMessage, settingsIn } from './listen/message.ts';
import { hasSamples, saveSamples, transcriptOf } from './listen/samples.ts';
import { type Additions, addProblemEntry, allOrNothing } from './workspace-edits.ts';

export interface ReceivedProblem {
  problem: string;
  title: string;
  samples: number;
  /** Empty if the same problem had been received before. */
  created: string[];
  /** The keys of its entry that changed, if it had. */
  updated: string[];
  /** What a source may be called for the judge to find this problem: its letter, its site's number or its id. */
  sourceName: string;
  /** The source of that name, where a template is set. One that was there is left as it is. */
  sourcePath?: string;
  warnings: string[];
}

export interface SaveOptions {
  config?: string;
  /** The full path of the user's template. */
  template?: string;
}

const MAX_ID_LENGTH = 60;

/** Saves one message of Competitive Companion as a problem. It replaces no file. */
export function saveProblem(body: string, { config, template }: SaveOptions): Promise<ReceivedProblem> {
  const message = parseMessage(body);
  return allOrNothing(async (additions) => {
    const workspace = await additions.workspace(config);
    const { id, known } = placeFor(workspace, message);
    const warnings = saveTests(workspace, id, message, additions);
    const url = message.url ?? undefined;
    const sourceName = letterOf(message.name, url) ?? siteNumberOf(url) ?? id;
    const sourcePath = template && join(userFolder(), sourceName + extname(template));
    if (template && sourcePath) additions.create(sourcePath, readFileSync(template));

    const folder = isInside(workspace.root, userFolder()) ? relative(workspace.root, userFolder()) : userFolder();
    const entry = { ...(known ? settingsIn(message) : newEntryFor(message)), folder: folder || (known?.folder && '.') };
    const changes = Object.entries(entry).filter(
      ([key, value]) => value !== undefined && value !== known?.[key as keyof ProblemConfig],
    );
    // Last, so that a failure before it leaves the config as it was.
    if (changes.length > 0) await addProblemEntry(workspace, id, Object.fromEntries(changes));
    return {
      problem: id,
      title: message.name,
      samples: message.interactive ? 0 : message.tests.length,
      created: additions.files,
      updated: known ? changes.map(([key]) => key) : [],
      sourceName,
      sourcePath,
      warnings,
    };
  });
}

function saveTests({ root }: Workspace, id: string, message: Message, additions: Additions): string[] {
  const { tests, interactive, input } = message;
  if (interactive) {
    if (tests.length > 0) additions.create(join(root, 'reference', id, 'transcript.md'), transcriptOf(tests));
    return [
      `it is interactive, so its samples are no cases: play the judge with judge run, or add reference/${id}/interactor.*`,
    ];
  }
  const isUnnamedFile = (input?.type ?? 'stdin') !== 'stdin' && !settingsIn(message).inputFile;
  return [
    ...saveSamples(join(root, 'cases', id), tests, additions),
    ...(isUnnamedFile ? ['its judge uses named files; here standard input and output work as well'] : []),
    ...(tests.length === 0 ? ['it came with no samples'] : []),
  ];
}

/** Only letters and digits of the name are kept, so it cannot lead out of the workspace. */
function placeFor({ root, config }: Workspace, message: Message): { id: string; known?: ProblemConfig } {
  const words = message.name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['problem'];
  const stem = [...words.join('-')].slice(0, MAX_ID_LENGTH).join('').replace(/-$/, '');
  for (let attempt = 1; ; attempt++) {
    const id = attempt === 1 ? stem : `${stem}-${attempt}`;
    const entry = Object.hasOwn(config.problems ?? {}, id) ? config.problems?.[id] : undefined;
    if (!entry && !(id in {}) && !PROBLEM_FOLDERS.some((kind) => statOf(join(root, kind, id)))) return { id };
    const isSame = message.url
      ? entry?.url === message.url
      : !entry?.url && (message.interactive || hasSamples(join(root, 'cases', id), message.tests));
    if (entry && isSame) return { id, known: entry };
  }
}
