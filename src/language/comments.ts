import { KIB } from '../base/units.ts';
import type { Language } from './types.ts';

/** Where nothing is known of a language, only a line that plainly is a comment counts as one. */
const USUAL_COMMENTS = /^[ \t]*(?<comment>(?:\/\/|#(?!\S)).*)/gm;
/** Spares most short programs a parse. */
const MAY_HAVE_COMMENT = /\/[/*]|#(?!include|define)/;
/** Beyond this it is mostly data, on which a parser may spend seconds. */
const MOST_PARSED = 64 * KIB;

/** The text with a space in place of each comment. */
export async function withoutComments(language: Language, text: string): Promise<string> {
  let [code, at] = ['', 0];
  for (const [from, to] of await commentsIn(language, text)) {
    code += `${text.slice(at, from)} `;
    at = to;
  }
  return code + text.slice(at);
}

export function needsParse({ syntax }: Language, text: string): boolean {
  return syntax !== undefined && text.length <= MOST_PARSED && MAY_HAVE_COMMENT.test(text);
}

async function commentsIn(language: Language, text: string): Promise<[number, number][]> {
  const { syntax, comments = USUAL_COMMENTS } = language;
  if (!syntax)
    return [...text.matchAll(comments)].flatMap(({ 0: { length }, index, groups }) =>
      groups?.comment ? [[index + length - groups.comment.length, index + length]] : [],
    );
  const found: [number, number][] = [];
  if (!needsParse(language, text)) return found;
  (await syntax()).parser.parse(text).iterate({
    enter({ name, from, to }) {
      if (!name.endsWith('Comment')) return true;
      found.push([from, to]);
      return false;
    },
  });
  return found;
}
