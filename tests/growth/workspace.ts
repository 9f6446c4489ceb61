import { folderWith } from '../support/cli.ts';

export const BY_LENGTH = `input.line({ n: int(1, 3000) }).array('a', 'n', int(0, 9))`;
export const TWO_NUMBERS = 'input.line({ a: int(0, 1000), b: int(0, 1000) })';

/** A workspace with one problem, `p`, whose answer is the first number of the input. */
export function workspaceWith(description: string, files: Record<string, string>) {
  return folderWith({
    'judge.config.json': '{ "version": 1 }',
    'generators/p/format.ts': `import { defineFormat, int } from 'local-judge/format';
export default defineFormat((input) => ${description});`,
    'reference/p/solution.ts': 'export const solve = (text: string) => Number.parseInt(text, 10);',
    ...files,
  });
}

/** A C program that reads the first two numbers into `a` and `b`, runs `body`, and prints `a`. */
export function programThat(body: string) {
  return `#include <stdio.h>
#include <stdlib.h>
int main() { long a, b; scanf("%ld %ld", &a, &b); ${body} printf("%ld\\n", a); }`;
}
