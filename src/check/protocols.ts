import { type Content, EMPTY } from '../base/content.ts';
import { UsageError } from '../base/errors.ts';
import type { Run } from '../run/types.ts';
import type { Outcome } from './outcome.ts';

export const PROTOCOL_NAMES = ['testlib', 'kattis', 'cms'] as const;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

export interface CheckedFiles {
  input: Content;
  answer: Content;
  output: Content;
}

/** What a checker or interactor left behind. `feedback` reads one of its files in `out/`. */
export interface Reply {
  code: number;
  /** The start of what a checker printed. */
  stdout: string;
  stderr: string;
  feedback(name: string): string | undefined;
  /** The case's own points, where the problem gives it some. */
  worth?: number;
  isUnscored?: boolean;
  pointsArePercent?: boolean;
}

/** How another system's checkers, interactors and validators are called, and what their replies mean. */
export interface Protocol {
  acceptCode: number;
  checker(files: CheckedFiles, args: string[]): Run;
  interactor(files: Omit<CheckedFiles, 'output'>, args: string[]): Run;
  /** A reply that breaks the protocol is JE. */
  read(reply: Reply): Outcome;
  /** Undefined if the code is that of the other protocol. */
  isValidInput(code: number): boolean | undefined;
}

/** Where a testlib interactor leaves its output for the checker, below `out/`. */
export const INTERACTOR_OUTPUT = 'output';

/** What runtimes and shells print when a program dies. They then exit with 1 or 2, which testlib would read as a verdict. */
export const CRASH_REPORT: RegExp = anyLine(
  /^Traceback \(most|^Exception in thread |^Node\.js v\d|^goroutine \d+ \[|^Error: (Could not find|Main method)/,
  /^\S*\/\S+:\d+:in [`']/,
  /^\S*\/\S+: (line )?\d+: ([Ss]yntax error|unexpected EOF|\S+: (unbound variable|parameter not set))/,
);

/** How an interactor dies when it reads a reply that never came. */
export const MISSING_REPLY =
  /EOFError|BrokenPipe|StopIteration|ValueError|IndexError|NoSuchElement|NullPointer|NumberFormat|of undefined|[Aa]ssertion/;

/** A validator may well die of a bad input, but no input causes these. */
export const OWN_MISTAKE: RegExp = anyLine(
  /^(NameError|ImportError|ModuleNotFoundError|ReferenceError)\b|Cannot find (module|package)/,
  /NoClassDefFoundError|^Error: (Could not find|Main method)/,
  /^\S*\/\S+: (line )?\d+: ([Ss]yntax error|\S+: (command )?not found)/,
);

/** The Kattis protocol has no PE, and no rejection with points. An exported validator keeps both in this file. */
export const EXACT_VERDICT = 'exact_verdict.txt';

const UNSCORED = 'problem.yaml needs "type: scoring" and, in a legacy package, "validation: custom score"';
const CMS_MESSAGES: Record<string, string> = { success: '', partial: 'partly right', wrong: 'the output is wrong' };

const testlib: Protocol = {
  acceptCode: 0,
  checker: (files, args) => ({ stdin: EMPTY, files: { ...files }, args: [...args, 'input', 'output', 'answer'] }),
  interactor: (files, args) => ({
    stdin: EMPTY,
    files: { ...files, 'out/': EMPTY },
    args: [...args, 'input', `out/${INTERACTOR_OUTPUT}`, 'answer'],
  }),
  read({ code, stderr, ...scale }) {
    const said = stderr.trim();
    const message = said.replace(/^(ok|wrong answer|wrong output format|unexpected eof)\b\s*/, '');
    // _pc(n) exits with n, which collides with the other codes; only its text tells them apart.
    const percent = /^partially correct \((\d+)\)/.exec(said)?.[1];
    if (percent) return partial(Number(percent) / 100, said);
    if (code === 7) return readPoints(said, scale);
    if (code === 0) return { verdict: 'AC', message };
    if (code === 1) return { verdict: 'WA', message };
    if (code === 2 || code === 4 || code === 8) return { verdict: 'PE', message };
    if (code === 3) return broken(`reported a failure of its own: ${said}`);
    const hint = code === 42 || code === 43 ? '; for the Kattis protocol, pass --protocol kattis' : `: ${said}`;
    return broken(`exited with status ${code}, which testlib does not define${hint}`);
  },
  isValidInput: (code) => (code === 42 || code === 43 ? undefined : code === 0),
};

const kattis: Protocol = {
  acceptCode: 42,
  checker: ({ output, ...files }, args) => ({ ...kattis.interactor(files, args), stdin: output }),
  interactor: (files, args) => ({
    stdin: EMPTY,
    files: { ...files, 'out/': EMPTY },
    args: ['input', 'answer', 'out/', ...args],
  }),
  read({ code, stderr, feedback, isUnscored }) {
    const message = (feedback('judgemessage.txt') || feedback('teammessage.txt') || stderr).trim();
    if (code !== 42 && code !== 43)
      return broken(`exited with status ${code}, not 42 or 43${message && `: ${message}`}`);
    const [, exact, exactShare] = /^(AC|WA|PE)(?: (0\.\d+|1\.0+))?$/m.exec(feedback(EXACT_VERDICT) ?? '') ?? [];
    if (exact)
      return { verdict: exact as Outcome['verdict'], message, share: exactShare ? Number(exactShare) : undefined };
    if (code === 43) return { verdict: 'WA', message };
    if (isUnscored) {
      const unused = ['score.txt', 'score_multiplier.txt'].find((name) => feedback(name) !== undefined);
      return { verdict: 'AC', message, warning: unused && `the output validator's ${unused} is not used: ${UNSCORED}` };
    }
    const [points, share] = ['score.txt', 'score_multiplier.txt'].map((name) => {
      const text = feedback(name)?.trim();
      return text === undefined ? undefined : Number(text || Number.NaN);
    });
    if (points !== undefined && share !== undefined) return broken('wrote both score.txt and score_multiplier.txt');
    if (points !== undefined && !(points >= 0 && Number.isFinite(points)))
      return broken('wrote a score.txt that holds no score');
    if (share !== undefined && !(share >= 0 && share <= 1))
      return broken('wrote a score_multiplier.txt outside 0 to 1');
    return { verdict: 'AC', message, points, share };
  },
  isValidInput: (code) => (code === 0 ? undefined : code === 42),
};

const cms: Protocol = {
  acceptCode: 0,
  checker: (files, args) => ({ stdin: EMPTY, files: { ...files }, args: ['input', 'answer', 'output', ...args] }),
  interactor() {
    throw new UsageError('bad-option', "the cms protocol is for checkers only: CMS's managers are not supported");
  },
  read({ code, stdout, stderr }) {
    const said = stderr.trim().replace(/^translate:(\w+)/, (_, key: string) => CMS_MESSAGES[key] ?? key);
    if (code !== 0) return broken(`exited with status ${code}, not 0${said && `: ${said}`}`);
    const share = scoreIn(stdout);
    if (share === undefined || share < 0 || share > 1) return broken('did not print a score from 0 to 1');
    return share === 0 || share === 1 ? { verdict: share ? 'AC' : 'WA', message: said } : partial(share, said);
  },
  isValidInput: testlib.isValidInput,
};

export const PROTOCOLS: Record<ProtocolName, Protocol> = { testlib, kattis, cms };

/** The number that a CMS checker prints on its first line. */
export function scoreIn(stdout: string): number | undefined {
  const score = Number(stdout.trim().split('\n')[0] || Number.NaN);
  return Number.isFinite(score) ? score : undefined;
}

/** `quitp` gives a number. `quitpi` gives any word, for a scorer to read. */
function readPoints(said: string, { worth, pointsArePercent }: Pick<Reply, 'worth' | 'pointsArePercent'>): Outcome {
  const [, isInfo, word] = /^points (points_info=)?(\S+)/m.exec(said) ?? [];
  const points = Number(word);
  if (!(points >= 0 && Number.isFinite(points))) {
    if (!isInfo) return broken('exited with status 7 but gave no "points N" on stderr');
    return {
      verdict: 'AC',
      message: said,
      warning: "the checker's points_info is not scored, so the score may differ",
    };
  }
  if (pointsArePercent) return partial(points / 100, said);
  if (worth !== undefined) return partial(worth > 0 ? points / worth : 1, said);
  return partial(points > 1 ? points / 100 : points, said);
}

function anyLine(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'm');
}

function partial(share: number, message: string): Outcome {
  return { verdict: share >= 1 ? 'AC' : 'WA', message, share: Math.min(1, share) };
}

function broken(message: string): Outcome {
  return { verdict: 'JE', message };
}
