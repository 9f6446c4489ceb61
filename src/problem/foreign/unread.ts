import { join } from 'node:path';
import { headOf } from '../../base/content.ts';
import { UsageError } from '../../base/errors.ts';
import { displayPath, statOf } from '../../base/files.ts';
import { KIB } from '../../base/units.ts';

interface UnreadFormat {
  name: string;
  file: string;
  /** What the file must say, where other tools use its name too. */
  says?: RegExp;
  /** How to get a problem that we read. */
  cure: string;
}

const BY_HAND = 'get its Polygon or ICPC package, or pass its cases with --cases and its limits and checker as flags';
const HYDRO_KEYS = /^(type|time|memory|subtasks|cases|checker|checker_type|interactor|filename|judge)\s*:/m;

const UNREAD_FORMATS: UnreadFormat[] = [
  { name: 'DMOJ', file: 'init.yml', cure: BY_HAND },
  { name: 'Hydro', file: 'testdata/config.yaml', cure: BY_HAND },
  { name: 'Hydro', file: 'config.yaml', says: HYDRO_KEYS, cure: BY_HAND },
  { name: 'Hydro', file: 'problem.yaml', says: /^(pid|nSubmit|nAccept)\s*:/m, cure: BY_HAND },
  { name: 'rbx', file: 'problem.rbx.yml', cure: 'run `rbx package polygon`, and pass the zip that it writes' },
  { name: 'UOJ', file: 'problem.conf', says: /^(n_tests|use_builtin_judger)\s/m, cure: BY_HAND },
  {
    name: 'Terry',
    file: 'task.yaml',
    says: /^max_score\s*:/m,
    cure: 'pass cases that its generator made with --cases',
  },
  { name: 'TPS', file: 'subtasks.json', says: /"subtasks"/, cure: BY_HAND },
];

/** Files that `--cases` does not look at, though `-p` would. */
const PACKAGE_FILES = [
  'problem.yaml',
  'problem.xml',
  'task.yaml',
  'info.toml',
  'generators.yaml',
  'generators/generators.yaml',
];

/** Its cases would be found as plain files, and judged without its limits, checker and points. */
export function refuseUnreadFormat(folder: string, shown: string): void {
  const format = unreadFormatOf(folder);
  if (!format) return;
  const cause = `${format.name} problems are not supported: ${format.cure}`;
  throw new UsageError('unsupported-package', `${join(shown, format.file)}: ${cause}`);
}

/** Warnings for a folder that is taken as plain cases, and holds another system's settings. */
export function unreadSettingsIn(folder: string): string[] {
  const shown = (file: string): string => displayPath(join(folder, file));
  const format = unreadFormatOf(folder);
  if (format)
    return [`${shown(format.file)}: not read, so the limits, checker and points of ${format.name} do not apply`];
  return PACKAGE_FILES.filter((file) => statOf(join(folder, file))).map(
    (file) => `${shown(file)}: not read, since the folder is taken as plain cases`,
  );
}

function unreadFormatOf(folder: string): UnreadFormat | undefined {
  return UNREAD_FORMATS.find(({ file, says }) => {
    const path = join(folder, file);
    return statOf(path)?.isFile() && (!says || says.test(headOf({ path }, 64 * KIB).toString()));
  });
}
