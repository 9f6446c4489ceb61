import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JudgeFault, messageOf, systemCodeOf } from './errors.ts';

let root: string | undefined;
let owner: number | undefined;
let count = 0;

/** This process's private folder, removed when it exits, or by the next judge if it is killed. */
export function temporaryRoot(): string {
  try {
    root ??= createRoot();
    // Systems sweep their temporary folders, also under a process that is still running.
    const status = lstatSync(root, { throwIfNoEntry: false });
    if (!status) mkdirSync(root, { recursive: true, mode: 0o700 });
    else if (status.uid !== owner) root = createRoot();
    return root;
  } catch (error) {
    throw new JudgeFault(
      'temporary',
      `cannot create a temporary folder: ${messageOf(error)}; set TMPDIR to a writable one`,
    );
  }
}

function createRoot(): string {
  const parent = realpathSync(tmpdir());
  removeAbandoned(parent, 'local-judge-');
  const created = mkdtempSync(join(parent, `local-judge-${ownerTag()}-`));
  owner = lstatSync(created).uid;
  process.once('exit', () => removeQuietly(created));
  return created;
}

export function temporaryPath(label: string): string {
  return `${temporaryRoot()}/${label}-${count++}`;
}

export function temporaryFolder(label: string): string {
  const path = temporaryPath(label);
  mkdirSync(path);
  return path;
}

let processSpace: string | undefined;

/** Names this process. Containers may share a folder, and a process id means something only in its own. */
export function ownerTag(): string {
  try {
    processSpace ??= readlinkSync('/proc/self/ns/pid').replace(/\D/g, '');
  } catch {
    processSpace = '0';
  }
  return `${processSpace}.${process.pid}`;
}

/** Removes `PREFIX<owner tag>-*` folders whose process has gone. */
export function removeAbandoned(parent: string, prefix: string): void {
  const ours = prefix + ownerTag().replace(/\d+$/, '');
  for (const name of readdirSync(parent)) {
    if (!name.startsWith(ours) || isAlive(Number.parseInt(name.slice(ours.length), 10))) continue;
    const path = join(parent, name);
    if (lstatSync(path, { throwIfNoEntry: false })?.uid === process.getuid?.()) removeQuietly(path);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) !== 'ESRCH';
  }
}

/** For leftovers: failing to remove one must not fail the job. */
export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 2, retryDelay: 5 });
  } catch {
    // The next sweep tries again.
  }
}
