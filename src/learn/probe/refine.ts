import { drafts } from '../describe/describe.ts';
import type { Model } from '../model.ts';
import { holds } from '../rules/holds.ts';
import { areRivals, type Rule } from '../rules/rule.ts';
import type { Reading } from '../shape/read.ts';
import { adopt } from './challenge.ts';
import type { Oracle } from './oracle.ts';

const DRAFTS = 28;
const DRAFTS_WITHOUT_A_RULE = 14;
const MOST_ROUNDS = 10;

/**
 * Draws inputs from the description. Those that the validator accepts refute candidate rules; of the rest, the rule
 * that explains most rejections joins the description. In the end, a rule that explains none of its own leaves again.
 */
export class Refiner {
  readonly #model: Model;
  readonly #oracle: Oracle;
  readonly #unusable = new Set<Rule>();
  #rejected: Reading[] = [];
  #draws = 0;

  constructor(model: Model, oracle: Oracle) {
    this.#model = model;
    this.#oracle = oracle;
  }

  /** Returns the share of its inputs that the validator then accepts. */
  async refine(): Promise<number> {
    const model = this.#model;
    const certain = model.rules;
    const tested = new Set(certain);
    this.#rejected = [];
    let share = await this.#grow();
    for (let round = 0; round < MOST_ROUNDS && share > 0; round++) {
      const rule = model.rules.find((each) => !tested.has(each));
      if (!rule) break;
      tested.add(rule);
      if (!(await this.#isNeeded(rule))) share = await this.#grow();
    }
    if (share === 0)
      model.rules = certain.filter((rule) => model.rules.includes(rule) || model.candidates.includes(rule));
    return share;
  }

  /** The share of inputs drawn under these rules that are valid. Undefined if none can be drawn. */
  async trial(rules: Rule[], count = DRAFTS): Promise<number | undefined> {
    const texts = drafts(this.#model, rules, count, `draft ${this.#draws++}`);
    const answers = await this.#oracle.ask(texts);
    for (const [at, text] of texts.entries()) {
      const reading = this.#model.read(text);
      if (reading && answers[at] === undefined) this.#model.admit(reading);
      else if (reading) this.#rejected.push(reading);
    }
    return texts.length === 0 ? undefined : answers.filter((answer) => answer === undefined).length / texts.length;
  }

  async #grow(): Promise<number> {
    const model = this.#model;
    let share = (await this.trial(model.rules)) ?? 0;
    for (let round = 0; round < MOST_ROUNDS && !this.#oracle.isSpent; round++) {
      const rule = this.#bestExplanation();
      if (!rule) break;
      const before = model.rules;
      adopt(model, rule);
      const next = await this.trial(model.rules);
      if (next === undefined) {
        this.#unusable.add(rule);
        model.rules = before;
      } else share = next;
    }
    return share;
  }

  #bestExplanation(): Rule | undefined {
    const { rules, candidates } = this.#model;
    const breaking = (rule: Rule, readings: Reading[]): number => readings.filter((each) => !holds(rule, each)).length;
    const unexplained = this.#rejected.filter((reading) => rules.every((rule) => holds(rule, reading))).slice(-60);
    let best: { rule: Rule; score: number } | undefined;
    for (const rule of candidates) {
      if (rules.includes(rule) || this.#unusable.has(rule)) continue;
      const rival = rules.find((other) => areRivals(other, rule));
      if (rival && candidates.indexOf(rival) < candidates.indexOf(rule)) continue;
      const score = breaking(rule, unexplained) * likelihood(rule);
      if (score > (best?.score ?? 0)) best = { rule, score };
    }
    return best?.rule;
  }

  async #isNeeded(rule: Rule): Promise<boolean> {
    const model = this.#model;
    const others = (): Rule[] => model.rules.filter((each) => each !== rule);
    const share = await this.trial(others(), DRAFTS_WITHOUT_A_RULE);
    if (!model.rules.includes(rule)) return false;
    const breaksOnlyIt = (reading: Reading): boolean =>
      !holds(rule, reading) && others().every((each) => holds(each, reading));
    const isBound = rule.kind === 'comparison' && rule.term.field !== undefined && rule.relation.startsWith('<');
    if (share === undefined || isBound || this.#rejected.some(breaksOnlyIt)) return true;
    model.rules = others();
    return false;
  }
}

/** Rules that few problems have must explain more. */
function likelihood(rule: Rule): number {
  if (rule.kind === 'comparison') return rule.term.field ? 1 : 0.7;
  if (rule.kind === 'graph') return 1.1;
  return rule.kind === 'property' || rule.kind === 'pairs' ? 0.95 : 0.6;
}
