import { literal, namesIn } from '../../description/parts.ts';
import type { Expression, Name } from '../../description/tree.ts';
import type { Phrases } from '../phrases/index.ts';
import { type Cue, type Match, matchRows, says } from '../phrases/pattern.ts';
import { DOTS, isCall, isDots, outerNamesIn } from '../sentence/formula.ts';
import { formulasIn, isAboutInput, lengthNamedIn, type Sentence } from '../sentence/sentence.ts';
import type { Kind } from './blocks.ts';
import { plus } from './format-block.ts';
import type { Layout } from './nodes.ts';
import { Sketch } from './sketch.ts';

const MOST_ON_A_LINE = 12;
const NAME: [RegExp, 'name'] = [/⟨[VLT]\d+⟩/g, 'name'];

type Step = Match<Cue | 'name'>;

/** The layout that sentences such as "The next m lines contain two integers u and v" give. */
export function describedByProse(sentences: readonly Sentence[], kinds: readonly Kind[], phrases: Phrases): Layout {
  const lengths = sentences.map(lengthNamedIn);
  const limited = sentences
    .filter(isAboutInput)
    .flatMap(limitedIn)
    .filter(({ name }) => !lengths.includes(name));
  const sketch = new Sketch(limited);
  for (const sentence of sentences) {
    const isKind = kinds.length > 1 && kinds.some((kind) => kind.sentences.includes(sentence));
    if (sentence.section === 'input' && !isKind) new Telling(sentence, sketch, limited, phrases).follow();
  }
  return sketch.finish(kinds);
}

function limitedIn({ relations }: Sentence): Name[] {
  const terms = relations.filter(({ relations: [first] }) => first !== '=').flatMap((chain) => chain.terms.flat());
  return terms.flatMap(outerNamesIn).filter(({ name }) => name !== DOTS && !/^[ij]$/.test(name));
}

/** What one sentence adds to the sketch. */
class Telling {
  readonly #sentence: Sentence;
  readonly #sketch: Sketch;
  readonly #limited: readonly Name[];
  readonly #phrases: Phrases;

  constructor(sentence: Sentence, sketch: Sketch, limited: readonly Name[], phrases: Phrases) {
    [this.#sentence, this.#sketch, this.#limited, this.#phrases] = [sentence, sketch, limited, phrases];
  }

  follow(): void {
    const [sentence, sketch] = [this.#sentence, this.#sketch];
    const { matches: steps } = matchRows<Step['meaning']>([...this.#phrases.layout, NAME], sentence.outline);
    const has = (...cues: Step['meaning'][]): boolean => steps.some(({ meaning }) => cues.includes(meaning));
    const isAboutLines = has('line', 'lines', 'through', 'same');
    if (has('test') || (sketch.testCount && isAboutLines)) sketch.enterTest();
    const isGiving = isAboutLines || !sketch.line?.cells.length || /^then|follow/.test(sentence.outline);
    let isGloss = false;
    for (const step of steps) isGloss = this.#take(step, isGiving, isGloss);
    if (isGiving && sketch.line?.cells.length === 0) this.#giveOrderedList();
    // "n integers (1 ≤ a_i ≤ 9)" names them only in their limits.
    const isEmpty = isGiving && sketch.line?.cells.length === 0;
    for (const name of limitedIn(sentence).filter(({ name }) => name !== lengthNamedIn(sentence))) {
      const waiting = sketch.line?.cells.filter((cell) => !cell.name) ?? [];
      if (!sketch.knows(name) && (isEmpty || waiting.length > 0))
        sketch.give(name, { sentence, start: 0, end: 0, isText: false }, waiting);
    }
    if (has('testCount')) sketch.countTests();
  }

  /** As in "the next line contains a_1 ≤ a_2 ≤ … ≤ a_n". */
  #giveOrderedList(): void {
    const sentence = this.#sentence;
    const terms = sentence.relations.map((chain) => chain.terms.flat()).find((each) => each.some(isDots)) ?? [];
    const [first, ...others] = terms.filter((term): term is Name => term.kind === 'name' && Boolean(term.indices));
    const last = others.at(-1);
    if (first && last) this.#sketch.giveList(first, last, { sentence, start: 0, end: 0, isText: false }, true);
  }

  /** Says whether the words after the step only explain the values before it. */
  #take(step: Step, isGiving: boolean, isGloss: boolean): boolean {
    const { outline } = this.#sentence;
    const followsOn = says(this.#phrases.followsOn, outline.slice(0, step.start));
    const [count] = this.#formulas(step.groups.a ?? step.groups.b);
    switch (step.meaning) {
      case 'name':
        this.#name(step, isGiving && (!isGloss || this.#goesOn(step)));
        return isGloss;
      case 'gloss':
        return Boolean(this.#sketch.line?.cells.length);
      case 'same':
        return false;
      case 'test':
      case 'testCount':
        return isGloss;
      case 'line':
      case 'lines':
      case 'through': {
        if (isGloss && step.meaning === 'lines' && !/(?:next|following|then|by) $/.test(outline.slice(0, step.start)))
          return true;
        const lines = count && step.meaning === 'through' ? plus(count, -1) : count;
        return !this.#sketch.open(this.#sentence, lines) && isGloss;
      }
      default: {
        const isNamed = /^ ?⟨[VL]/.test(outline.slice(step.end));
        if (!isGiving || (isGloss && !(isNamed && followsOn))) return isGloss;
        this.#announce(step, count, isNamed || followsOn);
        return false;
      }
    }
  }

  #formulas(part = ''): Expression[] {
    return formulasIn(part, this.#sentence) as Expression[];
  }

  /** "n, the number of towns, and m (1 ≤ m ≤ 9)" goes on after its gloss. */
  #goesOn({ start, end }: Step): boolean {
    const { outline } = this.#sentence;
    const [written] = this.#formulas(outline.slice(start, end));
    const isLimited = limitedIn(this.#sentence).some(({ name }) => written?.kind === 'name' && written.name === name);
    return isLimited && /, and (?:[a-z]+ ){0,2}$/.test(outline.slice(0, start));
  }

  /** "Two integers" and "n characters" make room for values whose names may follow. */
  #announce({ meaning, start, end, groups }: Step, stated: Expression | undefined, isFurther: boolean): void {
    const [sentence, line] = [this.#sentence, this.#sketch.current(this.#sentence)];
    const count = stated ?? (meaning === 'list' ? this.#sketch.latestCount() : literal(1));
    const last = line.cells.at(-1);
    const isNear = last?.sentence === sentence;
    if (meaning === 'characters' && last?.isText) return;
    // `{b}` counts the value before it.
    const countsLast = groups.b && isNear && !line.count && !last.count && count && count.kind !== 'number';
    if (countsLast && !namesIn(count).some(({ name }) => name === last.name)) {
      last.count = count;
      return;
    }
    const isAdded = isNear && /(?:and|then|by|와|과) $/.test(sentence.outline.slice(0, start));
    if (line.cells.every(({ name }) => !name) && !isAdded) line.cells = [];
    else if (!isFurther) return;
    const place = { sentence, start, end, isText: meaning === 'strings' || meaning === 'characters' };
    const several = count?.kind === 'number' && meaning !== 'characters' ? Number(count.digits) : Infinity;
    if (several <= MOST_ON_A_LINE) line.cells.push(...Array.from({ length: several }, () => ({ ...place })));
    else line.cells.push({ ...place, count, isPacked: meaning === 'characters' });
    const [name] = this.#formulas(groups.named);
    if (name?.kind === 'name') this.#sketch.give(name, place, line.cells.slice(-1));
  }

  #name({ start, end }: Step, mayBeNew: boolean): void {
    const [sentence, sketch] = [this.#sentence, this.#sketch];
    const [before, after] = [sentence.outline.slice(0, start), sentence.outline.slice(end)];
    if (says(this.#phrases.afterMention, after) || before.endsWith('of length ')) return;
    const place = { sentence, start, end, isText: false };
    const [formula] = this.#formulas(sentence.outline.slice(start, end)) as [Expression];
    for (const written of isCall(formula, 'tuple') ? formula.operands : [formula]) {
      const [first, last] = isCall(written, 'run') ? written.operands : [];
      if (first?.kind === 'name' && last?.kind === 'name') sketch.giveList(first, last, place, mayBeNew);
      if (written.kind !== 'name' || (sketch.knows(written) && !(mayBeNew && sketch.mayReuse(written)))) continue;
      // A name belongs to the words just before it.
      const unnamed = sketch.line?.cells.filter((cell) => !cell.name) ?? [];
      const waiting = unnamed.filter((cell) => cell.start === unnamed.at(-1)?.start);
      const limits = this.#limited.filter(({ name }) => name === written.name);
      const isPlace =
        /^[ij]$/.test(written.name) && !(mayBeNew && waiting.length > 0 && /(?:integers|and|,) $/.test(before));
      const isWholeList = !written.indices && !sketch.line?.count && limits.some(({ indices }) => indices);
      const isNew = mayBeNew && !isWholeList && !says(this.#phrases.beforeMention, before);
      const isAwaited = waiting.length > 0 && (mayBeNew || limits.length > 0 || written.indices);
      if (!isPlace && (isNew || isAwaited)) sketch.give(written, place, waiting);
    }
  }
}
