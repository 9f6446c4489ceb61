import { packagePath } from '../../src/base/installation.ts';
import type { StressResult } from '../../src/index.ts';
import { folderWith, judgeJson, median, type Row } from '../kit.ts';
import { type Mistake, readMistakes } from '../mistakes/read.ts';

const LEAST_SHARE = 0.9;
/** Work on the hunt with `HUNT_SET=tuning`. The other set tells how good it is only while nothing is tuned on it. */
const SET = process.env.HUNT_SET ?? 'held-out';

export default async function* (): AsyncGenerator<Row> {
  const mistakes = readMistakes(packagePath('bench/mistakes', SET));
  const [guided, blind] = [new Map<string, number>(), new Map<string, number>()];
  for (const mistake of mistakes) {
    const [withGuide, without] = [await huntMs(mistake), await huntMs(mistake, '--blind')];
    if (withGuide !== undefined) guided.set(mistake.name, withGuide);
    if (without !== undefined) blind.set(mistake.name, without);
  }
  const missed = mistakes.map(({ name }) => name).filter((name) => !guided.has(name));
  yield {
    what: 'Rare mistakes that the guided hunt finds within 10 s',
    measured: `${guided.size} of ${mistakes.length}, the median in ${(median([...guided.values()]) / 1000).toFixed(1)} s; missed: ${missed.join(', ') || 'none'}`,
    target: 'at least 90%',
    met: guided.size >= LEAST_SHARE * mistakes.length,
  };
  yield {
    what: 'Beside the blind hunt',
    measured: `${guided.size} against ${blind.size} (${[...blind.keys()].join(', ')})`,
    target: 'twice as many',
    met: guided.size >= 2 * blind.size,
  };
}

/** The time until a confirmed failure, with the traced builds in it; undefined if there is none. */
async function huntMs({ input, extension, right, wrong }: Mistake, ...flags: string[]): Promise<number | undefined> {
  const cwd = folderWith({ [`right${extension}`]: right, [`wrong${extension}`]: wrong });
  const args = ['stress', `wrong${extension}`, '--ref', `right${extension}`, '--input', input, '--seed', '1', ...flags];
  const { result } = await judgeJson<StressResult>(args, { cwd });
  return result.counterexample && result.huntMs <= 10_000 ? result.huntMs : undefined;
}
