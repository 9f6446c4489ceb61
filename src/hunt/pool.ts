import type { InputChoice } from '../input/supply/inputs.ts';
import type { Candidate, Change } from '../input/supply/types.ts';
import type { QuickJudge } from './quick-judge.ts';

export type Answered = Candidate & { answer: Buffer };

export interface PoolSource {
  seed: string;
  choice: InputChoice;
  maxSize?: number;
  /** Each drawn input then has one beside it that comes of such a change. */
  changeAt?(place: number): Change;
}

/**
 * Small inputs that the reference answers quickly, the least first, a few at a time and sometimes none. It ends once
 * there are no more.
 */
export async function* answeredInputs(quick: QuickJudge, source: PoolSource): AsyncGenerator<Answered[], void> {
  const { seed, maxSize, choice, changeAt } = source;
  const streams = await quick.submission.inputs.streams({ seed, maxSize }, quick.settings, choice);
  const turns = streams.filter(({ kind }) => kind !== 'suite' && kind !== 'large');
  try {
    for (let stream = turns.shift(); stream; stream = turns.shift()) {
      const drawn = await stream.next();
      if (!drawn) continue;
      turns.push(stream);
      const changed = changeAt && (await stream.neighbours?.(drawn.map((_, at) => changeAt(at))));
      const waiting = [...(changed ?? []), ...drawn];
      do yield await takeAnswered(quick, waiting);
      while (waiting.length > 0);
    }
  } finally {
    await Promise.all(streams.map((stream) => stream.close()));
  }
}

/** Takes the first few from `waiting`, and returns those that have an answer. */
async function takeAnswered({ reference }: QuickJudge, waiting: Candidate[]): Promise<Answered[]> {
  const replies = waiting[0]?.answer ? [waiting[0].answer] : await reference.answerSome(waiting);
  return waiting.splice(0, replies.length).flatMap((candidate, at) => {
    const answer = replies[at];
    return Buffer.isBuffer(answer) ? { ...candidate, answer } : [];
  });
}
