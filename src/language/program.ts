import { LocalFiles } from '../run/local-files.ts';
import type { Launch, Limits } from '../run/types.ts';
import { environmentFor } from './steps.ts';
import type { Built, Command, Program, Source, Tool, Workshop } from './types.ts';

type Site = Workshop & { readableFor(tools: readonly Tool[], extra?: readonly string[]): string[] };

/** `main` is the name under which the source was built. */
export function createProgram(source: Source, key: string, main: string, built: Built, site: Site): Program {
  const { language } = source;
  const localFiles = new LocalFiles(built.folder);
  const launchOf = ({ argv, env, readable = [] }: Command, limits: Limits): Launch => ({
    argv,
    env: { ...environmentFor(built.tools), ...env, ...language.extras?.env },
    readable: [...site.readableFor(built.tools, language.extras?.readable), built.folder, ...readable],
    limits,
    localFiles,
  });
  return {
    source,
    key,
    warnings: [],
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
