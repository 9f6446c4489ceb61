import { mainNameOf } from '../source/files.ts';
import { anyTool } from '../tools.ts';
import type { Language } from '../types.ts';

/** A language that judge.config.json describes by its commands. */
export function configuredLanguage(id: string, extensions: string[], run: string[], compile?: string[]): Language {
  const isTool = (word: string | undefined): word is string => word !== undefined && !word.startsWith('{');
  const commands = [compile?.[0], run[0]].filter(isTool);
  const fill = (words: string[], folder: string, entry: string, memoryMiB = 0): string[] => {
    const values: Record<string, string> = {
      source: `${folder}/${entry}`,
      output: `${folder}/main`,
      dir: folder,
      memory: String(Math.floor(memoryMiB)),
    };
    return words.map((word) =>
      word.replace(/\{(source|output|dir|memory)\}/g, (_, name: string) => values[name] ?? ''),
    );
  };
  return {
    id,
    name: id,
    extensions,
    tool: commands[0] ? anyTool(commands[0]) : undefined,
    async recipe({ source, flags, workshop }) {
      const tools = await Promise.all(commands.map((command) => workshop.find(anyTool(command), id)));
      const main = mainNameOf(source, `main${extensions[0] ?? ''}`);
      return {
        main,
        tools,
        attempts: compile
          ? [[tools[0]?.path ?? '', ...fill(compile.slice(1), 'out', source.entrypoint ?? main), ...flags]]
          : [],
      };
    },
    command({ folder, entry, tools }, { memoryMiB }) {
      const [first = '', ...rest] = fill(run, folder, entry, memoryMiB);
      return { argv: [isTool(run[0]) ? (tools.at(-1)?.path ?? first) : first, ...rest] };
    },
  };
}
