import type { Column } from '../columns.ts';
import type { Model } from '../model.ts';
import { Needs, type Pins } from '../plain/needs.ts';
import { plainInput } from '../plain/plain.ts';
import type { Style } from '../plain/tokens.ts';
import type { Exact } from '../shape/terms.ts';
import type { Oracle } from './oracle.ts';

const LARGEST_KEPT = 2;

/** Asks the validator about plain inputs with chosen sizes and values. */
export class Prober {
  readonly model: Model;
  readonly oracle: Oracle;
  style: Style = 'least';
  /** Large inputs that the validator accepted. */
  readonly largest: string[] = [];

  constructor(model: Model, oracle: Oracle) {
    this.model = model;
    this.oracle = oracle;
  }

  /** Takes the first style in which the validator accepts most of a few small inputs. False if it accepts none. */
  async chooseStyle(): Promise<boolean> {
    const needs = new Needs(this.model);
    const counts = this.model.columns.filter(({ isCount }) => isCount);
    const sized = (size: number): Pins =>
      new Map(
        counts.flatMap((column) =>
          needs.comparisons.some((rule) => rule.column === column)
            ? []
            : [[column, Math.max(Number(column.min), Math.min(Number(column.max), size))]],
        ),
      );
    let best = 0;
    for (const style of ['least', 'seen', 'most'] as const) {
      let valid = 0;
      for (const pins of [new Map(), sized(4), sized(9)]) valid += Number((await this.accepts(pins, style)) ?? 0);
      if (valid > best) [best, this.style] = [valid, style];
      if (valid === 3) break;
    }
    return best > 0;
  }

  accepts(pins: Pins, style = this.style): Promise<boolean | undefined> {
    return this.oracle.weigh(plainInput(this.model, pins, { style }));
  }

  /** The same, keeping the input if it is valid. */
  async keeps(pins: Pins, style = this.style): Promise<boolean | undefined> {
    const probe = plainInput(this.model, pins, { style });
    const answer = await this.oracle.weigh(probe);
    if (probe && answer && this.largest.length < LARGEST_KEPT && !this.largest.includes(probe.text))
      this.largest.push(probe.text);
    return answer;
  }

  top(column: Column): Exact {
    return new Needs(this.model).top(column);
  }
}

export function pinned(...pins: (readonly [Column, Exact])[]): Pins {
  return new Map(pins);
}
