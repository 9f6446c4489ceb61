import type { SyntaxNode, Tree } from '@lezer/common';
import type { Tracing } from '../types.ts';

const STATEMENT_LISTS = new Set(['Script', 'Block', 'SwitchBody']);
const WITH_BODIES = new Set(['IfStatement', 'ForStatement', 'WhileStatement', 'DoStatement']);
/** These do nothing where they stand, or must keep their place. */
const UNCOUNTED = /^(Block|(Function|Import|Export|TypeAlias|Interface|Ambient)Declaration)$/;

/** Rewrites the source to call the host's `Tracer` in every statement and comparison. */
export const traceJavaScript: Tracing = async (source, builder) => {
  const { parser } = await import('@lezer/javascript');
  const tree = parser.configure({ dialect: source.language.id === 'typescript' ? 'ts' : '' }).parse(source.text);
  const { text, lines } = instrument(source.text, tree);
  return builder.build({ ...source, text, bytes: Buffer.from(text) }, { env: { JUDGE_TRACED_LINES: lines.join() } });
};

function instrument(text: string, tree: Tree): { text: string; lines: number[] } {
  const lines: number[] = [];
  const pieces: string[] = [];
  let [copied, line] = [0, 1];
  const put = (at: number, added: () => string, skipTo = at): void => {
    const kept = text.slice(copied, at);
    line += kept.split('\n').length - 1;
    pieces.push(kept, added());
    copied = skipTo;
  };
  const addSite = (): number => lines.push(line) - 1;

  tree.iterate({
    enter({ node }) {
      if (isCounted(node)) put(node.from, () => `${isBareBody(node) ? '{' : ''} judgeTracer.hit(${addSite()}); `);
      else if (operatorOf(node)) put(node.from, () => ` judgeTracer.compare(${addSite()}, `);
      else if (node.name === 'CompareOp' && node.parent && operatorOf(node.parent)) put(node.from, () => ',', node.to);
    },
    leave({ node }) {
      const operator = operatorOf(node);
      if (operator) put(node.to, () => `, (a, b) => a ${text.slice(operator.from, operator.to)} b)`);
      else if (isCounted(node) && isBareBody(node)) put(node.to, () => '}');
    },
  });
  return { text: pieces.join('') + text.slice(copied), lines };
}

function operatorOf(node: SyntaxNode): SyntaxNode | null {
  return node.name === 'BinaryExpression' ? node.getChild('CompareOp') : null;
}

function isCounted(node: SyntaxNode): boolean {
  const isDirective = node.name === 'ExpressionStatement' && node.firstChild?.name === 'String';
  const isPlaced = STATEMENT_LISTS.has(node.parent?.name ?? '') || isBareBody(node);
  return node.type.is('Statement') && isPlaced && !isDirective && !UNCOUNTED.test(node.name);
}

function isBareBody(node: SyntaxNode): boolean {
  return WITH_BODIES.has(node.parent?.name ?? '');
}
