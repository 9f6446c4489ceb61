import { JudgeError } from '../base/errors.ts';
import { version } from '../base/installation.ts';
import { cacheRoot } from '../cache/location.ts';
import type { Problem } from '../problem/types.ts';
import type { RunnerInfo } from '../run/pool.ts';
import { baseLimits } from '../session/adjust.ts';
import type { SessionOptions } from '../session/options.ts';
import { withSession } from '../session/session.ts';

export interface ListResult {
  schemaVersion: 1;
  problems: (Pick<Problem, 'id' | 'title' | 'aliases' | 'origin'> & { timeLimitMs: number; memoryLimitMiB: number })[];
}

export interface DoctorResult {
  schemaVersion: 1;
  version: string;
  node: string;
  config: string | null;
  cache: string;
  runner: RunnerInfo;
  toolchains: ({ language: string; name: string } & (
    | { available: true; path: string; version: string }
    | { available: false; reason: string }
  ))[];
}

/** The workspace's problems, then the bundled ones. */
export function listProblems(options: SessionOptions = {}): Promise<ListResult> {
  return withSession(options, async (session) => {
    const problems = (await session.catalog.entries()).map((entry) => {
      const problem = entry.read();
      const { timeMs, memoryMiB } = baseLimits(session, problem);
      return {
        id: problem.id,
        title: problem.title,
        aliases: entry.aliases,
        origin: problem.origin,
        timeLimitMs: timeMs,
        memoryLimitMiB: memoryMiB,
      };
    });
    return { schemaVersion: 1, problems };
  });
}

/** The toolchains, runner and confinement that would be used here. */
export function doctor(options: SessionOptions = {}): Promise<DoctorResult> {
  return withSession(options, async ({ builder, pool, workspace }) => {
    const toolchains = builder.languages
      .filter(({ tool }) => tool)
      .map(async ({ id: language, name }): Promise<DoctorResult['toolchains'][number]> => {
        try {
          const { path, version } = await builder.toolOf(language);
          return { language, name, available: true, path, version };
        } catch (error) {
          if (!(error instanceof JudgeError)) throw error;
          return { language, name, available: false, reason: error.message };
        }
      });
    const about = { version, node: process.version, config: workspace?.file ?? null, cache: cacheRoot() };
    return { schemaVersion: 1, ...about, toolchains: await Promise.all(toolchains), runner: await pool.info() };
  });
}
