import type { Check, ProblemVerification, SolutionResults, VerifyResult } from '../../author/verify/result.ts';
import { formatMs, formatScore } from '../../base/units.ts';
import { printable } from '../escape.ts';
import { notesOf, summaryOf } from './notes.ts';

const STYLE = `
:root { color-scheme: light dark; font: 14px/1.4 system-ui, sans-serif }
body { margin: 2rem }
.frame { overflow: auto; max-height: 85vh; margin: 1rem 0 }
table { border-collapse: collapse }
th, td { padding: .15rem .5rem; text-align: left; font-weight: normal }
.matrix td { border: 1px solid Canvas; text-align: center; font-size: 12px; padding: .15rem .3rem }
.matrix tbody th { position: sticky; left: 0; background: Canvas; white-space: nowrap }
.matrix thead th { vertical-align: bottom; text-align: center; padding: .3rem 0 }
.matrix thead span { writing-mode: vertical-rl; rotate: 180deg; white-space: nowrap }
.matrix small { display: block; opacity: .7; white-space: nowrap }
.message { white-space: pre-wrap }
.AC, .passed { background: #2da44e33 }
.WA, .PE, .RE, .CE, .failed { background: #cf222e55 }
.TLE, .MLE, .OLE { background: #d4a72c66 }
.JE, .fault { background: #8250df66 }
.SKIP, .skipped { opacity: .5 }`;

/** One page with no script: each problem's checks, and its matrix of solutions by cases. */
export function verifyPage(result: VerifyResult): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(summaryOf(result))}</title>
<style>${STYLE}</style>
<body>
<h1>${escaped(summaryOf(result))}</h1>
${result.problems.map(sectionOf).join('\n')}
</body>
</html>
`;
}

function sectionOf(verification: ProblemVerification): string {
  const { problem, checks, cases, solutions, warnings } = verification;
  const notes = [...notesOf(verification), ...warnings.map((warning) => `Warning: ${warning}`)];
  const groups = solutions.find((solution) => solution.groups.length > 0)?.groups.map(({ name }) => name) ?? [];
  const titles = [...(groups.length > 0 ? ['score', ...groups] : []), ...cases];
  const heading = titles.map((title) => `<th scope="col"><span>${escaped(title)}</span></th>`).join('');
  const matrix = `<div class="frame"><table class="matrix"><thead><tr><td></td>${heading}</tr></thead><tbody>
${solutions.map((solution) => solutionRow(solution, groups, cases)).join('\n')}
</tbody></table></div>`;
  return `<section><h2>${escaped(problem)}</h2>
${solutions.length > 0 ? matrix : ''}
<table>${checks.map(checkRow).join('\n')}</table>
<ul>${notes.map((note) => `<li>${escaped(note)}</li>`).join('')}</ul>
</section>`;
}

function checkRow({ name, status, message }: Check): string {
  return `<tr><td class="${status}">${status}</td><th scope="row">${escaped(name)}</th><td class="message">${escaped(message)}</td></tr>`;
}

function solutionRow(solution: SolutionResults, groups: string[], cases: string[]): string {
  const scores = groups.length > 0 ? [solution.score, ...groups.map((_, at) => solution.groups[at]?.score ?? 0)] : [];
  const cells = cases.map((name, index) => {
    const { verdict, cpuMs, message } = solution.cases[index] ?? { verdict: solution.verdict, cpuMs: 0, message: '' };
    const text = verdict === 'SKIP' ? '-' : verdict + (cpuMs > 0 ? `<small>${formatMs(cpuMs)}</small>` : '');
    return `<td class="${verdict}" title="${escaped(`${name}\n${message.slice(0, 200)}`.trim())}">${text}</td>`;
  });
  const scoreCells = scores.map((score) => `<td>${formatScore(score)}</td>`);
  return `<tr><th scope="row">${escaped(solution.name)}</th>${[...scoreCells, ...cells].join('')}</tr>`;
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
