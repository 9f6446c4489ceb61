import { basename } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { type Command, defineCommand } from '../command.ts';

/** It is given the list of commands, since it is on that list itself. */
export function completionCommand(commands: () => readonly Command[]): Command {
  return defineCommand({
    name: 'completion',
    operands: '[SHELL]',
    summary: 'Print a completion script for bash or zsh',
    flags: {},
    examples: [
      ['judge completion bash >> ~/.bashrc', 'Commands, flags and problems complete on Tab'],
      ['judge completion zsh > ~/.zfunc/_judge', 'Any folder on your fpath will do'],
    ],
    async run(_, [shell = basename(process.env.SHELL ?? 'bash')], terminal) {
      const script = shell === 'problems' ? await problemNames() : await scriptFor(shell, commands());
      terminal.show({ schemaVersion: 1, script }, (shown) => [shown.script], { isData: true });
      return 0;
    },
  });
}

async function scriptFor(shell: string, commands: readonly Command[]): Promise<string> {
  if (shell === 'bash') return (await import('../completion/bash.ts')).bashScript(commands);
  if (shell === 'zsh') return (await import('../completion/zsh.ts')).zshScript(commands);
  throw new UsageError('bad-option', `there is no completion for ${shell}: name bash or zsh`);
}

/** The scripts ask for these at each Tab. */
async function problemNames(): Promise<string> {
  const { withSession } = await import('../../session/session.ts');
  const entries = await withSession({}, ({ catalog }) => catalog.entries());
  return entries.flatMap(({ id, aliases }) => [id, ...aliases]).join('\n');
}
