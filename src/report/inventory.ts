import type { DoctorResult, ListResult } from '../author/inventory.ts';
import { formatMs } from '../base/units.ts';
import { bold, dim, indent, paint, paragraphs, table, warningLines } from './terminal.ts';

export function listReport({ problems }: ListResult): string[] {
  const rows = problems.map(({ id, aliases, timeLimitMs, memoryLimitMiB, origin, title }) => [
    bold(id),
    aliases.join(', '),
    formatMs(timeLimitMs),
    `${memoryLimitMiB} MiB`,
    origin,
    title,
  ]);
  return table([['problem', 'aliases', 'time', 'memory', 'from', 'title'].map((title) => dim(title)), ...rows], 'llrr');
}

export function doctorReport({ version, node, config, cache, runner, toolchains }: DoctorResult): string[] {
  const mark = (isGood: boolean): string => (isGood ? paint('AC', 'yes') : paint('TLE', 'no'));
  const mechanisms = [
    runner.namespaces && 'namespaces',
    runner.landlockAbi > 0 && `Landlock ${runner.landlockAbi}`,
    runner.seccomp && 'seccomp',
  ];
  return paragraphs(
    table([
      [bold('judge'), `${version} on Node.js ${node}`],
      [bold('config'), config ?? 'none here: the bundled problems and the defaults'],
      [bold('cache'), cache],
      [bold('runner'), runner.native ? 'the native supervisor' : 'plain, with wall time only'],
      [bold('sandbox'), runner.confined ? mechanisms.filter(Boolean).join(', ') || 'nothing available' : 'off'],
    ]),
    [
      bold('Toolchains'),
      ...indent(
        table(
          toolchains.map((tool) => [
            mark(tool.available),
            tool.name,
            tool.available ? `${tool.version} ${dim(tool.path)}`.trim() : tool.reason,
          ]),
        ),
      ),
    ],
    [
      bold('A program is stopped from'),
      ...indent(
        table(
          runner.protections.map(({ active, name, stops, needs }) => [
            mark(active),
            name,
            stops,
            active || !runner.confined ? '' : dim(`needs ${needs}`),
          ]),
        ),
      ),
    ],
    warningLines(runner.native ? [] : runner.warnings),
  );
}
