import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN, folderWith } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const FILES = { 'bin/judge': `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"`, 'string.py': '' };

function inShell(shell: string, script: string) {
  const cwd = folderWith(FILES);
  return execa(shell, ['-f', '-c', script], { cwd, env: { PATH: `${cwd}/bin:${process.env.PATH}` } });
}

test('bash completes commands, files, flags and problems', async () => {
  const lines = ['str', 'run a.py --aga', 'a.py -p break', 'a.py --compare l', 'list --ignore'];
  const tries = lines.map(
    (line) => `COMP_WORDS=(judge ${line}); COMP_CWORD=${line.split(' ').length}; _judge; echo "\${COMPREPLY[*]};"`,
  );
  const { stdout } = await inShell('bash', `eval "$(judge completion bash)"; ${tries.join('; ')}`);
  expect(stdout.split('\n')).toEqual(['string.py stress;', '--again;', 'break-the-wall;', 'lines;', ';']);
});

test('zsh completes on Tab', async (context) => {
  needs(context, 'zsh');
  const script = `zmodload zsh/zpty; zpty shell zsh -f -i
    zpty -w shell 'autoload -U compinit; compinit -u -D; eval "$(judge completion zsh)"; judge() { [[ $1 == completion ]] && command judge "$@" || echo "RAN $* END" }'
    for line in 'stre\t' 'run a.py --aga\t' 'a.py -p break\t'; do
      zpty -w shell "judge $line"; zpty -r shell seen '*RAN [a-z]* END*'; echo "\${\${seen##*RAN }%% END*}"
    done`;
  expect((await inShell('zsh', script)).stdout.split('\n')).toEqual([
    'stress',
    'run a.py --again',
    'a.py -p break-the-wall',
  ]);
});
