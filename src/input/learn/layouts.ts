import type { Description } from '../description/tree.ts';
import { chooseExamples } from './examples.ts';
import { Hypothesis, widestOf } from './hypothesis.ts';
import { inferLayouts } from './layout/infer.ts';

/** A statement is read in under a second, and if no layout turns up by then, the learner has its turn. */
const EFFORT = 0.3;

/**
 * The layouts that read every sample, likeliest first. Each has the kinds of its values, and limits so wide that they
 * say nothing: a `Format` of it reads inputs, and is no use for drawing them.
 */
export function layoutsOf(samples: readonly string[]): Description[] {
  const texts = chooseExamples(samples, false);
  return inferLayouts(texts, EFFORT).map((layout) => new Hypothesis(layout, texts).description(widestOf));
}
