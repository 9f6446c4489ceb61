import type { Command } from '../command.ts';
import { flagsOf, LIST_PROBLEMS } from './words.ts';

/** Where it offers nothing, bash goes on to offer files. */
export function bashScript(commands: readonly Command[]): string {
  const named = commands.filter(({ name }) => name);
  const flagCases = [...named, ...commands.filter(({ name }) => !name)].map(
    (command) =>
      `${command.name || '*'}) flags='${flagsOf(command)
        .map(({ word }) => word)
        .join(' ')}' ;;`,
  );
  const values = new Map(commands.flatMap(flagsOf).map(({ word, value }) => [word, value]));
  const valueCases = [...values].flatMap(([word, value]) => {
    if (value === 'none' || value === 'path') return [];
    return `${word}) words=${value === 'problem' ? `$(${LIST_PROBLEMS})` : `'${value.join(' ')}'`} ;;`;
  });
  return `_judge() {
  local current=\${COMP_WORDS[COMP_CWORD]} flags words word
  case \${COMP_WORDS[1]} in
    ${flagCases.join('\n    ')}
  esac
  case \${COMP_WORDS[COMP_CWORD - 1]} in
    ${valueCases.join('\n    ')}
    *) [[ $current == -* ]] && words=$flags ;;
  esac
  COMPREPLY=()
  if [[ $COMP_CWORD == 1 && $current != -* ]]; then
    words='${named.map(({ name }) => name).join(' ')}'
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$current")
  fi
  # compgen -W would run a command that is hidden in a problem's name.
  while IFS= read -r word; do
    [[ $word && $word == "$current"* ]] && COMPREPLY+=("$word")
  done <<<"\${words// /$'\\n'}"
  return 0
}
complete -o filenames -o default -F _judge judge`;
}
