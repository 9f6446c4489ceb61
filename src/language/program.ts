import type { Launch, Limits } from '../run/types.ts';
import { localFilesOf, localFileWarning } from './local-files.ts';
import { environmentFor } from './steps.ts';
import type { Built, Command, Program, Source, Tool, Workshop } from './types.ts';

type Site = Workshop & { readableFor(tools: readonly Tool[], extra?: readonly string[]): string[] };

/** `main` is the name under which the source was built. */
export function createProgram(source: Source, key: string, main: string, built: Built, site: Site): Program {
  const { language } = source;
  const files = localFilesOf(source.text);
  const launchOf = ({ argv, env, readable = [] }: Command, limits: Limits): Launch => ({
    argv,
    env: { ...environmentFor(built.tools), ...env, ...language.extras?.env },
    readable: [...site.readableFor(built.tools, language.extras?.readable), built.folder, ...readable],
    limits,
    inputAliases: files.inputs,
    outputAliases: files.outputs,
  });
  // Opening a file beside the source leaves no trace, so the text has to tell.
  const unseen = /stdin|\(0\b|input\(\)/.test(source.text) ? [] : files.besideSource.slice(0, 1);
  return {
    source,
    key,
    warnings: unseen.map((name) => localFileWarning('read its input from', name)),
    launch: (limits) => launchOf(language.command(built, limits), limits),
    async warmLaunch(limits) {
      const command = await language.warmCommand?.(built, limits, site);
      return command && launchOf(command, limits);
    },
    restoreNames: (text) =>
      restoreNames(
        text.replaceAll(`file://${built.folder}/`, '').replaceAll(`${built.folder}/`, ''),
        main,
        source.name,
      ),
  };
}

export function restoreNames(text: string, main: string, name: string): string {
  const staged = main === 'main' ? '(?<=^)main(?=:)' : main.replace(/[$.+]/g, '\\$&').replace('cjs', '[cm]js');
  return text.replace(new RegExp(`(?:[^\\s"'(]{0,500}out/|(?<![\\p{L}\\w./-]))${staged}(?![\\w.])`, 'gmu'), () => name);
}
