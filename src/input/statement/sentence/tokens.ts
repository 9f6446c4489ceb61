export interface Token {
  /** `quoted` is code, or text in quotes. */
  readonly kind: 'word' | 'name' | 'number' | 'symbol' | 'quoted';
  readonly text: string;
  /** The text of a name's subscript: `i,j`. */
  readonly subscript?: string;
  readonly isSpaced: boolean;
  /** Which formula of the line it was typeset in, counted from 1. It is 0 in prose. */
  readonly formula: number;
}

const RESPELLINGS: readonly (readonly [RegExp, string | ((found: string, ...groups: string[]) => string)])[] = [
  [/[⁰¹²³⁴-⁹⁻]+/g, '^{$&}'],
  [/[₀-₉ᵢⱼₖₙₘ₊₋]+/g, '_{$&}'],
  [/[^\0-~…]+/g, (wide) => wide.normalize('NFKC')],
  [/[\u200b-\u200d\u2061-\u2064]/g, ''],
  [/[^\S\n]+/g, ' '],
  [/<=|=<|[≦⩽]/g, '≤'],
  [/>=|[≧⩾]/g, '≥'],
  [/!=|=\u0338|\ue020 ?=/g, '≠'],
  [/==/g, '='],
  [/∣/g, '|'],
  [/、/g, ','],
  [/(?:\. ?){2,}\.|⋯|・{2,}|[·⋅]{3}|(?<=[ ,])\.\.(?=[ ,])/g, '…'],
  [/[·×∗∙✕]/g, '⋅'],
  [/-{2,3}|―|(?<=[ )])[-–−](?= +\p{L}{2,}(?![\p{L}_(]))(?! +\w[ij]\b)/gu, '—'],
  [/[−–]/g, '-'],
  [/ ?([_^]) ?(?=[\w{])/g, '$1'],
  [/\{,\}/g, ','],
  [/\^\{?(th|st|nd|rd)\b\}?|(?<=\b[ijk]|\$)(th)\b/g, '-$1$2'],
  [/(?<=\d)\.(?=10\^)/g, '⋅'],
  [/(?<=\d)\$ \$(?=\d{3}\b)/g, ' '],
  // A nested list that was written on one line.
  [/(?<=\S)- +- /g, '\n'],
  // Subscripts that were flattened: `a1, a2, …, an` and `ai < ai+1`.
  [/(?<!\w)([A-Za-z]{1,3})\d[ ,<≤>≥+]*…[ ,<≤>≥+]*\1(?=\w)/g, '$&_'],
  [/(?<=…[ ,<≤>≥+]*[A-Za-z]+_)(\d?[a-zA-Z] ?- ?1|\d[a-zA-Z])\b/g, '{$1}'],
  [/\b([A-Za-z])i ?([<≤>≥≠]) ?\1i ?([-+]) ?1\b/g, '$1_i $2 $1_{i$31}'],
  [/\b([A-Za-z])i ?([-+]) ?1 ?([<≤>≥≠]) ?\1i\b/g, '$1_{i$21} $3 $1_i'],
];

const QUOTED =
  /["'“‘«]?`([^`]+)`["'”’»]?|"([^"]{1,40})"|“([^”]{1,40})”|«([^»]{1,40})»|「([^」]{1,40})」|(?<![\w}])['‘’]([^'’ ]{1,12}| )['’](?![a-z])/y;
/** In `1≤n≤10,100≤m` the comma ends a limit. */
const NUMBER =
  /(?<![≤<] ?)\d{1,3}(?:[, ]\d{3})+(?!\d)|\d{1,3}(?:[, ] ?000)+(?!\d)|\d{1,3}(?:[, ]\d{3})+(?!\d| ?[≤<])|\d+(?:\.\d+)?(?:e\d+)?/y;
const NAME =
  /([A-Za-z]+)(\d+(?![\d^]))?((?<!s{1}(?<=\w{3}))'(?![a-z]))?(?:_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|[ijk]{2}|[a-z]{3,}|\w))|((?:\[[^[\],]+(?:,[^[\],]+)?\])+))?/y;
/** The first of two subscripts with no comma between them: `ij`, `i1`, `N2`, `1K_1`. But `2k` and `2N` are products. */
const JOINED_PLACES = /^[ijk](?=[a-z\d]$)|^\d(?=[ij]$)|^[A-Z](?=\d$)|^\w(?=\{?[A-Za-z]_\w+\}?$)/;
const ABBREVIATION = /(?:i\. ?e|e\. ?g)\./y;
const OTHER = /\p{L}(?:(?![A-Za-z])\p{L})*|\S/uy;

/** These are words even inside a formula, or beside a `≤`. */
const NEVER_NAMES =
  /^(and|or|if|for|all|is|are|of|the|to|in|with|where|when|that|then|mod|min|max|gcd|abs|sum|len|th|st|nd|rd|integers?|numbers?|length)$/i;
/** After these, `a` is a name and not the article. */
const AFTER_A_NAME =
  /^\s*(?:$|[^\sA-Za-z\d$`"'“‘]|(?:and|or|is|are|of|in|to|has|consist\w*|contain\w*|does|will|with|[b-zB-Z])\b(?!-))/;

export function respelt(text: string): string {
  return RESPELLINGS.reduce((result, [from, to]) => result.replace(from, to as string), text);
}

/** The longer words that the text puts limits on, such as `cost` in `1 ≤ cost ≤ 9`. */
export function longNamesIn(text: string): Set<string> {
  const limited = text.match(/(?<=[≤<] ?)[\w|, +⋅*]+(?=[≤<])|(?<=\()[\w|, ]+(?=≤)/g) ?? [];
  const words = limited.flatMap((group) =>
    /[a-z]{2} [a-z]{2}/i.test(group) ? [] : (group.match(/[A-Za-z]{2,}/g) ?? []),
  );
  return new Set([...words, ...(text.match(/(?<=^\W*)[a-z]{2,4}(?= is (?:either|an integer|a string))/gm) ?? [])]);
}

/** Takes one line that `respelt` has been over. */
export function tokensOf(line: string, longNames: ReadonlySet<string>): Token[] {
  const tokens: Token[] = [];
  let [at, dollars, isSpaced] = [0, 0, false];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const found = pattern.exec(line);
    if (found) at = pattern.lastIndex;
    return found;
  };
  const next = (isInFormula: boolean): Pick<Token, 'kind' | 'text' | 'subscript'> => {
    const quoted = take(QUOTED)?.slice(1).find(Boolean);
    if (quoted) return { kind: 'quoted', text: quoted.replace(/^[$"'](.+)[$"']$/, '$1') };
    const number = take(NUMBER)?.[0];
    if (number) return { kind: 'number', text: number.replace(/[, ]/g, '') };
    const abbreviation = take(ABBREVIATION)?.[0];
    if (abbreviation) return { kind: 'word', text: abbreviation };
    const name = take(NAME);
    if (name) return nameOrWord(name, isInFormula || longNames.has(name[0]), line.slice(at));
    const other = take(OTHER)?.[0] ?? '';
    return { kind: /\p{L}/u.test(other) ? 'word' : 'symbol', text: other };
  };
  while (at < line.length) {
    if (take(/\s+/y)) isSpaced = true;
    else if (take(/\$/y)) dollars++;
    else {
      const formula = dollars % 2 === 1 ? (dollars + 1) / 2 : 0;
      tokens.push({ ...next(formula > 0), isSpaced, formula });
      isSpaced = false;
    }
  }
  return tokens;
}

function nameOrWord(
  found: RegExpExecArray,
  isLikelyName: boolean,
  after: string,
): Pick<Token, 'kind' | 'text' | 'subscript'> {
  const [, letters = '', digits, prime, braced, bare, bracketed] = found;
  const text = prime ? `${letters}p` : letters;
  const written = braced ?? bare ?? bracketed?.slice(1, -1).replaceAll('][', ',');
  if (written !== undefined)
    return {
      kind: 'name',
      text: text + (digits ?? ''),
      subscript: written.replace(JOINED_PLACES, '$&,'),
    };
  if (digits !== undefined) return { kind: 'name', text, subscript: digits };
  const [, stem, places] =
    /^([A-Za-z])(ij|i|j)$/.exec(text) ?? (isLikelyName ? /^(\w{2,})(i)$/.exec(text) : null) ?? [];
  if (stem && places) return { kind: 'name', text: stem, subscript: [...places].join(',') };
  const isArticle = /^[aAI]$/.test(text) && !isLikelyName && !AFTER_A_NAME.test(after);
  const isSuffix = found.input.charAt(found.index - 1).match(/['’`"]/) !== null;
  const isName = text.length === 1 ? !isArticle && !isSuffix : (isLikelyName || prime) && !NEVER_NAMES.test(text);
  return { kind: isName ? 'name' : 'word', text };
}
