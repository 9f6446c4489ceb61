import { type MistakeKind, Node, type Rewrite, type Syntax } from '../../language/syntax/syntax.ts';
import { narrowings, rewritesAt } from './rules.ts';

/** One small change that a contestant might make by accident. */
export interface Mistake {
  kind: MistakeKind;
  line: number;
  column: number;
  /** Such as `i < n → i <= n`. */
  change: string;
  /** In the order of the text; they do not overlap. */
  rewrites: Rewrite[];
}

const SHOWN_CHARACTERS = 60;

/** Every mistake that the rules find in a program, in the order of its text. */
export function mistakesIn(text: string, syntax: Syntax): Mistake[] {
  const nodes = new Node(syntax.parser.parse(text).topNode, text, syntax).descendants;
  const narrowed = narrowings(nodes, syntax);
  const singles = [...nodes.flatMap((node) => rewritesAt(node, nodes, syntax)), ...narrowed]
    .filter(({ node }) => !node.isBroken)
    .sort((a, b) => a.node.from - b.node.from);
  const mistakes = singles.map((rewrite) => mistakeOf(text, syntax, [rewrite]));
  // Whoever misjudges the range does so everywhere, and most languages refuse a mixture.
  if (narrowed.length > 1) mistakes.push(mistakeOf(text, syntax, narrowed));
  return [...new Map(mistakes.map((mistake) => [withMistake(text, mistake), mistake])).values()];
}

export function withMistake(text: string, { rewrites }: Mistake): string {
  return rewrites.reduceRight(
    (edited, { node, text }) => edited.slice(0, node.from) + text + edited.slice(node.to),
    text,
  );
}

function mistakeOf(source: string, { nothing }: Syntax, rewrites: Rewrite[]): Mistake {
  const [{ kind, node, text, as, context = node }] = rewrites as [Rewrite];
  const linesBefore = source.slice(0, node.from).split('\n');
  const [line, column] = [linesBefore.length, (linesBefore.at(-1)?.length ?? 0) + 1];
  const outcome = as === 'statement' || text === nothing ? 'dropped' : `→ ${shown(context.replacing(node, text))}`;
  return {
    kind,
    line,
    column,
    change: `${shown(context.text)} ${outcome}${rewrites.length > 1 ? ' (everywhere)' : ''}`,
    rewrites,
  };
}

function shown(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > SHOWN_CHARACTERS ? `${line.slice(0, SHOWN_CHARACTERS - 1)}…` : line;
}
