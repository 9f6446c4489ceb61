import { folderWith, json } from '../support/cli.ts';

export type Files = Record<string, string | Buffer>;

export const sh = (body: string) => `#!/bin/sh\n${body}\n`;

/** A workspace with the one problem `p`. */
export function workspace(files: Files, settings: object = {}) {
  return folderWith({ 'judge.config.json': JSON.stringify({ problems: { p: settings } }), ...files });
}

/** Judges a shell script on a problem. */
export function judgeScript(cwd: string, problem: string, body: string, ...args: string[]) {
  return json(cwd, [`${folderWith({ 'main.sh': sh(body) })}/main.sh`, '-p', problem, ...args]);
}

export const verdictsOf = (result: { cases: { verdict: string }[] }) => result.cases.map(({ verdict }) => verdict);

/** Cases whose input and answer are both the number given. */
export function echoCases(folder: string, numbers: Record<string, number>, extension = 'out'): Files {
  return Object.fromEntries(
    Object.entries(numbers).flatMap(([name, number]) => [
      [`${folder}/${name}.in`, `${number}\n`],
      [`${folder}/${name}.${extension}`, `${number}\n`],
    ]),
  );
}

/** Echoes its number, except for the ones listed. */
export const wrongOn = (...numbers: number[]) => `read n; case $n in ${numbers.join('|')}) echo no;; *) echo $n;; esac`;

/** Interactors that send a number and want its double. */
export const DOUBLING = {
  testlib: sh(`read n < "$1"; echo $n
read reply || { echo "unexpected eof no reply" >&2; exit 8; }
echo "$reply" > "$2"
[ "$reply" = $((2 * n)) ] || { echo "wrong answer not the double" >&2; exit 1; }`),
  kattis: sh(`read n < "$1"; echo $n
read reply && [ "$reply" = $((2 * n)) ] && exit 42
echo "not the double" > "$3judgemessage.txt"; exit 43`),
};

export const DOUBLER = 'read n; echo $((2 * n))';
