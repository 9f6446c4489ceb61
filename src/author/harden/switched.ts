import type { Node, Rewrite, Switching } from '../../language/syntax/syntax.ts';
import type { Mistake } from './mistakes.ts';

/** Whether a mistake can share a build with others. Its copy of the code must fit on one line. */
export function isSwitchable({ rewrites: [rewrite, other] }: Mistake, switching: Switching): boolean {
  return Boolean(rewrite?.as && !other && !/\/\/|#|\\\n/.test(rewrite.text) && switching.allows(rewrite.node));
}

/** The program with all of these mistakes in it, switched off. They are numbered from 1. */
export function withSwitches(text: string, mistakes: readonly Mistake[], switching: Switching): string {
  const rewrites = mistakes.flatMap(({ rewrites }) => rewrites);
  const ids = new Map(rewrites.map((rewrite, index) => [rewrite, index + 1]));
  const outermostFirst = rewrites.toSorted((a, b) => a.node.from - b.node.from || b.node.to - a.node.to);

  function wrap(rewrite: Rewrite, right: string): string {
    const id = ids.get(rewrite) ?? 0;
    if (rewrite.as === 'statement') return switching.statement(id, right);
    return switching.value(id, rewrite.text.replaceAll('\n', ' '), right);
  }

  /** Takes from `outermostFirst` what lies in this part of the text. */
  function render(from: number, to: number): string {
    let [rendered, at] = ['', from];
    for (let next = outermostFirst[0]; next && next.node.to <= to; next = outermostFirst[0]) {
      outermostFirst.shift();
      rendered += text.slice(at, next.node.from) + wrap(next, render(next.node.from, next.node.to));
      at = next.node.to;
    }
    return rendered + text.slice(at, to);
  }

  const starts = [...new Set(outermostFirst.map(({ node }) => topLevelOf(node).from))];
  const parts = [0, ...starts].map((start, index) => render(start, starts[index] ?? text.length));
  return parts.join(switching.before ?? '') + (switching.after ?? '');
}

function topLevelOf(node: Node): Node {
  return node.ancestors.at(-2) ?? node;
}
