import { delimiter, dirname } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { shebangOf } from '../language/languages/executable.ts';
import type { Source } from '../language/types.ts';
import { which } from '../run/which.ts';

/**
 * A script's first line picks its interpreter, whose installation is then probed and opened to the sandbox. Someone
 * else's script may therefore pick only among the programs on PATH.
 */
export function requireInstalledInterpreter({ name, language, text }: Source): void {
  const command = language.id === 'script' ? shebangOf(text)?.command : undefined;
  if (!command?.includes('/') || !which(command)) return;
  const folders = ['/bin', '/usr/bin', ...(process.env.PATH ?? '').split(delimiter)];
  if (command.startsWith('/') && folders.includes(dirname(command))) return;
  throw new UsageError('foreign-interpreter', `${name} asks for the interpreter ${command}, which is not on PATH`);
}
