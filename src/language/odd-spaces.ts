const NAMES: Record<string, string> = {
  '\u00a0': 'a non-breaking space',
  '\u202f': 'a narrow non-breaking space',
  '\u3000': 'a full-width space',
};
const ODD_SPACES = /[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/g;

/** Code pasted from a web page or a messenger brings spaces that compilers reject and editors do not show. */
export function withPlainSpaces(text: string): string {
  return text.replace(ODD_SPACES, ' ');
}

/** Names the first odd space on a line that the compiler complained about. */
export function blameOddSpace(name: string, text: string, complaint: string): string {
  const mentioned = new Set(complaint.match(/(?<=:|line )\d+/g));
  const places = text.split('\n').flatMap((content, index) => {
    const column = content.search(ODD_SPACES);
    return column < 0 ? [] : [{ line: index + 1, column: column + 1, character: content.charAt(column) }];
  });
  const {
    line,
    column,
    character = ' ',
  } = places.find((place) => mentioned.has(String(place.line))) ?? places[0] ?? {};
  const code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  const what = NAMES[character] ?? 'an unusual space';
  return `${name} line ${line}, column ${column} has ${what} (${code}), probably pasted: replace each with an ordinary space`;
}
