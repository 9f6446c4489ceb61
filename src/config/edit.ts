import { createScanner, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';

/** The text of a valid config with one more problem, or with these keys of one set. The rest stays as it was, comments too. */
export function withProblemEntry(text: string, id: string, entry: object): string {
  const root = parseTree(text, [], { allowTrailingComma: true }) as Node;
  const problems = findNodeAtLocation(root, ['problems']);
  const known = problems && findNodeAtLocation(problems, [id]);
  const [[key, value] = [], ...rest] = Object.entries(entry);
  if (known && key === undefined) return text;
  if (known && key !== undefined) {
    const old = findNodeAtLocation(known, [key]);
    const edited = old
      ? text.slice(0, old.offset) + JSON.stringify(value) + text.slice(old.offset + old.length)
      : withProperty(text, known, key, value);
    return withProblemEntry(edited, id, Object.fromEntries(rest));
  }
  return problems ? withProperty(text, problems, id, entry) : withProperty(text, root, 'problems', { [id]: entry });
}

/** The library's own edit reformats the last property, and hands its trailing comment to the new one. */
function withProperty(text: string, object: Node, key: string, value: unknown): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', object.offset) + 1))?.[0] ?? '';
  const added = `\n${JSON.stringify(key)}: ${JSON.stringify(value, null, step)}`.replaceAll('\n', `\n${outer}${step}`);
  const last = object.children?.at(-1);
  const [end, brace] = [last ? last.offset + last.length : object.offset + 1, object.offset + object.length - 1];
  const rest = text.slice(end, brace).trimEnd();
  const comma = last && !holdsToken(rest) ? ',' : '';
  return `${text.slice(0, end)}${comma}${rest}${added}\n${outer}${text.slice(brace)}`;
}

/** Between the last property and the brace, that can only be a comma. */
function holdsToken(text: string): boolean {
  const scanner = createScanner(text, true);
  scanner.scan();
  return scanner.getTokenLength() > 0;
}
