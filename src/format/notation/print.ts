import type { Cell, Dimension, Expression, LineNode, NameNode, Notation, Statement, Until } from './tree.ts';

const BINDING = { '+': 1, '-': 1, '*': 2, '/': 2, '%': 2, '^': 4 } as const;
const SIGN_BINDING = 3;

/** One line, which `parseNotation` reads back as the same tree. */
export function printNotation(notation: Notation): string {
  return notation.map(printStatement).join('; ');
}

function printStatement(node: Statement): string {
  switch (node.kind) {
    case 'line':
      return printLine(node);
    case 'choice':
      return node.lines.map(printLine).join(' | ');
    case 'repeat':
      return `${printExpression(node.count, SIGN_BINDING)} * (${printNotation(node.body)})${printUntil(node.until)}`;
    case 'graph': {
      const columns = node.columns.map(({ name }) => name).join(' ');
      const parts = [node.vertices.name, node.edges && printExpression(node.edges), columns, ...node.traits];
      return `${node.edges ? 'graph' : 'tree'}(${parts.filter(Boolean).join(', ')})`;
    }
    case 'compare':
      return node.terms
        .map(
          (term, at) =>
            `${at > 0 ? ` ${node.relations[at - 1]} ` : ''}${term.map((each) => printExpression(each)).join(', ')}`,
        )
        .join('');
    case 'words':
      return `${printNames(node.names)} in {${node.words.map((word) => (/[,{}'\\]/.test(word) ? quoted(word) : word)).join(', ')}}`;
    case 'letters':
      return `${printNames(node.names)} in ${node.first === undefined ? '' : printLetters(node.first)}${printLetters(node.letters)}`;
    case 'property':
      return `${node.property}(${printNames(node.names)}${node.digits === undefined ? '' : `, ${node.digits}`})`;
  }
}

function printLine({ cells }: LineNode): string {
  return cells.map(printCell).join(' ') || '""';
}

function printCell(cell: Cell): string {
  if (cell.kind === 'word') return printWord(cell.text);
  if (cell.kind === 'field') return cell.name + cell.dimensions.map(printDimension).join('') + printUntil(cell.until);
  return `(${cell.cells.map(printCell).join(' ')})[${printExpression(cell.count)}]${printUntil(cell.until)}`;
}

function printDimension({ first, last }: Dimension): string {
  return `[${first === undefined ? '' : `${first}..`}${printExpression(last)}]`;
}

function printUntil(until: Until | undefined): string {
  return until === undefined ? '' : ` until ${until.map(printWord).join(' ') || 'end'}`;
}

function printWord(word: string): string {
  return /^(?:0|-?[1-9]\d*)$/.test(word) ? word : quoted(word);
}

function quoted(word: string): string {
  return word.includes('"') ? `'${word}'` : `"${word}"`;
}

function printNames(names: readonly NameNode[]): string {
  return names.map(({ name }) => name).join(', ');
}

/** `abcd` is `[a-d]`. */
export function printLetters(letters: string): string {
  const escaped = (letter: string): string => letter.replace(/[-\\\],]/, '\\$&');
  const runs: string[] = [];
  for (const letter of letters) {
    const run = runs.at(-1);
    if (run !== undefined && run.charCodeAt(run.length - 1) + 1 === letter.charCodeAt(0))
      runs[runs.length - 1] = run + letter;
    else runs.push(letter);
  }
  const texts = runs.map((run) =>
    run.length > 3 ? `${escaped(run.charAt(0))}-${escaped(run.slice(-1))}` : [...run].map(escaped).join(''),
  );
  return `[${texts.join('')}]`;
}

/** In brackets if it binds less tightly than `around`. */
export function printExpression(node: Expression, around = 0): string {
  const within = (binding: number, text: string): string => (binding < around ? `(${text})` : text);
  if (node.kind === 'name') return node.name;
  if (node.kind === 'number')
    return within(node.digits.startsWith('-') ? SIGN_BINDING : Infinity, printNumber(node.digits));
  if (node.kind === 'count') return `count(${node.list.name}, ${printWord(node.word)})`;
  if (node.kind === 'binary') {
    const binding = BINDING[node.operator];
    const [left, right] = node.operator === '^' ? [binding + 1, binding] : [binding, binding + 1];
    const symbol = node.operator === '%' ? ' % ' : node.operator;
    return within(binding, printExpression(node.left, left) + symbol + printExpression(node.right, right));
  }
  const operands = node.operands
    .map((each) => printExpression(each, node.callee === 'negate' ? BINDING['^'] : 0))
    .join(', ');
  if (node.callee === 'negate') return within(SIGN_BINDING, `-${operands}`);
  return node.callee === 'abs' ? `|${operands}|` : `${node.callee}(${operands})`;
}

/** `200000` is `2e5`. */
function printNumber(digits: string): string {
  return digits.replace(/^(-?[1-9])(0{4,})$/, (_, lead: string, zeros: string) => `${lead}e${zeros.length}`);
}
