import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa, type Options } from 'execa';

export const ROOT = join(import.meta.dirname, '../..');
export const BIN = join(ROOT, 'dist/judge.cjs');

/** A new folder with these files. One that starts with a shebang is executable. */
export function folderWith(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(process.env.JUDGE_TEST_ROOT as string, 'case-'));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 });
  }
}

/** Starts the built `judge` in a folder. */
export function cli(cwd: string, args: string[], options: Options = {}) {
  return execa(process.execPath, [BIN, ...args], { cwd, reject: false, stdin: 'ignore', ...options, encoding: 'utf8' });
}

/** Runs `judge --json`, and returns its object with the exit status added. */
export async function json(cwd: string, args: string[], options: Options = {}) {
  const { stdout, stderr, exitCode } = await cli(cwd, [...args, '--json'], options);
  if (!String(stdout).startsWith('{'))
    throw new Error(`judge ${args.join(' ')} printed no JSON:\n${stdout}\n${stderr}`);
  return { ...JSON.parse(String(stdout)), exitCode };
}

/** One case in `t/`: add two numbers. */
export const ADDITION = { 't/1.in': '1 2\n', 't/1.out': '3\n' };

/** Judges a source on `ADDITION`, or on `files` if they replace it. */
export function judgeSource(
  name: string,
  source: string | Buffer,
  args: string[] = [],
  files: Record<string, string | Buffer> = {},
) {
  return json(folderWith({ ...ADDITION, ...files, [name]: source }), [`./${name}`, '--cases', 't', ...args]);
}
