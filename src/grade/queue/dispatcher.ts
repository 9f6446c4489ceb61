import { remember } from '../../base/memo.ts';
import { keyOf } from '../../cache/hash.ts';
import { describeChecking } from '../../engine/engine.ts';
import { maxScoreOf } from '../../engine/scoring.ts';
import type { Source } from '../../language/types.ts';
import type { Session } from '../../session/session.ts';
import { sourceKey } from '../exam.ts';
import type { Marked, Marker, Paper } from '../marker.ts';
import type { GradeOptions } from '../options.ts';
import { Blobs } from './blobs.ts';
import { connect } from './connection.ts';
import { Outbox } from './outbox.ts';
import { packExam, packSource } from './pack.ts';
import { REPLY, received } from './wire.ts';

/** Enough to feed a few dozen machines, and few enough that a killed caller leaves little behind. */
const JOBS_UNDER_WAY = 128;
const DEFAULT_WAIT_MS = 10_000;

/** A marker whose papers are judged by the workers of a queue. */
export async function openDispatcher(session: Session, url: string, options: GradeOptions): Promise<Marker> {
  const connection = await connect(url, session.signal);
  const outbox = await Outbox.open(connection, options.waitMs ?? DEFAULT_WAIT_MS, session.signal);
  const blobs = new Blobs(connection.redis);
  const exams = new Map<string, Promise<string>>();

  async function send({ source, exam, limits }: Paper): Promise<unknown> {
    const packed = await remember(exams, exam.key, () => packExam(blobs, exam));
    const { all, failFast } = options;
    return outbox.send({ source: await packSource(blobs, source), exam: packed, limits, all, failFast });
  }

  return {
    width: JOBS_UNDER_WAY,
    // The name's extension can choose the recipe, as `.mjs` does.
    keyOf: async (source: Source) => keyOf(connection.address, sourceKey(source), source.name.split('.').at(-1)),
    honours: ({ worker, result }) =>
      outbox.workers.length === 0 ||
      outbox.workers.some(({ toolchains }) => toolchains[result.language] === worker?.toolchain),
    async mark(paper: Paper): Promise<Marked> {
      const { worker, result } = received(REPLY, await outbox.guard(send(paper)), 'result');
      const { info, limits, exam } = paper;
      const { problem } = exam.open;
      const failure = result.failure && { ...result.failure, inputPath: '' };
      const own = { limits, checkedBy: describeChecking(problem), maxScore: maxScoreOf(problem) };
      return { worker, result: { ...info, ...result, ...own, failure } };
    },
    warnings: async () =>
      outbox.workers.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`)),
    close: () => outbox.close(),
  };
}
