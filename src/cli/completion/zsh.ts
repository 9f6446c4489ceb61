import { shellWord } from '../../base/shell.ts';
import type { Command } from '../command.ts';
import { type FlagWord, flagsOf, LIST_PROBLEMS } from './words.ts';

/** It works both when sourced and as a `_judge` file on zsh's fpath. */
export function zshScript(commands: readonly Command[]): string {
  const named = commands.filter(({ name }) => name);
  const cases = [...named, ...commands.filter(({ name }) => !name)].map((command) => {
    const operands = command.name ? ['1:command:', '*:file:_files'] : ['1: :_judge_first', '*:file:_files'];
    const specs = [...flagsOf(command).map(specOf), ...operands].map(shellWord);
    return `${command.name || '*'}) _arguments \\\n      ${specs.join(' \\\n      ')} ;;`;
  });
  return `#compdef judge
_judge_problems() {
  compadd -- \${(f)"$(${LIST_PROBLEMS})"} || _files
}
_judge_first() {
  local -a jobs=(
    ${named.map(({ name, summary }) => shellWord(`${name}:${summary}`)).join('\n    ')}
  )
  _describe command jobs
  _files
}
_judge() {
  case \${\${CURRENT:#2}:+$words[2]} in
    ${cases.join('\n    ')}
  esac
}
if [[ $funcstack[1] == _judge ]]; then _judge "$@"; else compdef _judge judge; fi`;
}

function specOf({ word, description, value }: FlagWord): string {
  const flag = `*${word}[${description.replace(/[[\]:\\]/g, '\\$&')}]`;
  if (value === 'none') return flag;
  if (typeof value === 'string') return `${flag}:${value}:${value === 'path' ? '_files' : '_judge_problems'}`;
  return `${flag}:value:(${value.join(' ').replaceAll(':', '\\:')})`;
}
