import { formatBytes, formatMs, KIB } from '../../../base/units.ts';
import type { PageData, PageSubmission } from '../data.ts';
import { detailOf } from './detail.ts';
import { badge, type Child, el } from './dom.ts';

interface Column {
  title: string;
  /** `number` aligns right; `wide` is hidden on a narrow screen. */
  style: string;
  value(submission: PageSubmission): string | number;
  cell?(submission: PageSubmission): Child;
}

interface Row {
  submission: PageSubmission;
  /** The row and, once opened, its detail. */
  body: HTMLTableSectionElement;
  searched: string;
}

const COLUMNS: Column[] = [
  {
    title: 'Contestant',
    style: '',
    value: (s) => s.contestant,
    cell: (s) => el('button', { type: 'button', 'aria-expanded': 'false' }, s.contestant),
  },
  { title: 'Problem', style: '', value: (s) => s.problem },
  { title: 'Verdict', style: '', value: (s) => s.verdict, cell: (s) => badge(s.verdict) },
  { title: 'Score', style: 'number', value: (s) => Number(s.score.toFixed(2)) },
  {
    title: 'Slowest',
    style: 'number wide',
    value: (s) => s.slowestMs,
    cell: (s) => s.cpuMs.length > 0 && formatMs(s.slowestMs),
  },
  {
    title: 'Memory',
    style: 'number wide',
    value: (s) => s.peakKiB,
    cell: (s) => s.peakKiB > 0 && formatBytes(s.peakKiB * KIB),
  },
  { title: 'Language', style: 'wide', value: (s) => s.language },
  { title: 'File', style: 'wide file', value: (s) => s.path },
];

const collator = new Intl.Collator(undefined, { numeric: true });

/** `reveal` opens a submission's row, and brings it into view. */
export function resultsSection(data: PageData): { section: HTMLElement; reveal(path: string): void } {
  const rows = data.submissions.map((submission) => rowOf(submission, data));
  const table = el('table', { id: 'results' });
  const headers = COLUMNS.map((column) => {
    const header = el('th', { class: column.style, scope: 'col' }, el('button', { type: 'button' }, column.title));
    header.addEventListener('click', () => {
      const sign = header.ariaSort === 'ascending' ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = sign > 0 ? 'ascending' : 'descending';
      rows.sort((a, b) => sign * compare(column.value(a.submission), column.value(b.submission)));
      table.append(...rows.map(({ body }) => body));
    });
    return header;
  });
  table.append(el('thead', {}, el('tr', {}, ...headers)), ...rows.map(({ body }) => body));
  if (rows.length === 1) rows[0]?.body.rows[0]?.click();
  const section = el(
    'section',
    {},
    rows.length > 1 && filtersOf(rows),
    el('div', { class: rows.length > 1 ? 'frame long' : 'frame' }, table),
  );
  function reveal(path: string): void {
    const body = rows.find(({ submission }) => submission.path === path)?.body;
    if (!body) return;
    body.hidden = false;
    if (body.rows.length === 1) body.rows[0]?.click();
    body.scrollIntoView({ block: 'center' });
  }
  return { section, reveal };
}

function compare(a: string | number, b: string | number): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
}

function rowOf(submission: PageSubmission, { suites }: PageData): Row {
  const cells = COLUMNS.map(({ style, value, cell }) =>
    el('td', { class: style }, cell ? cell(submission) : String(value(submission))),
  );
  const row = el('tr', { class: 'result', title: submission.message }, ...cells);
  const body = el('tbody', {}, row);
  row.addEventListener('click', () => {
    const open = body.rows[1];
    row.querySelector('button')?.setAttribute('aria-expanded', String(!open));
    if (open) open.remove();
    else
      body.append(
        el(
          'tr',
          {},
          el('td', { colspan: COLUMNS.length, class: 'detail' }, detailOf(submission, suites[submission.suite] ?? [])),
        ),
      );
  });
  const { contestant, path, problem, language, verdict, message } = submission;
  return { submission, body, searched: comparable([contestant, path, problem, language, verdict, message].join(' ')) };
}

/** Hangul typed on a keyboard is composed; in a file name it may not be. */
function comparable(text: string): string {
  return text.normalize('NFC').toLowerCase();
}

function filtersOf(rows: Row[]): HTMLElement {
  const search = el('input', {
    type: 'search',
    placeholder: 'Filter by name, file or message',
    'aria-label': 'Filter',
  });
  const count = el('output');
  const menus = (['problem', 'verdict'] as const).map((key) => {
    const values = [...new Set(rows.map(({ submission }) => submission[key]))].filter(Boolean).sort(collator.compare);
    return {
      key,
      menu: el(
        'select',
        { 'aria-label': key },
        el('option', { value: '' }, `Any ${key}`),
        ...values.map((value) => el('option', { value }, value)),
      ),
    };
  });
  const filters = el('div', { class: 'filters' }, search, ...menus.map(({ menu }) => menu), count);
  filters.addEventListener('input', () => {
    const words = comparable(search.value).split(/\s+/);
    for (const { submission, body, searched } of rows) {
      body.hidden =
        !words.every((word) => searched.includes(word)) ||
        menus.some(({ key, menu }) => menu.value !== '' && menu.value !== submission[key]);
    }
    count.value = `${rows.filter(({ body }) => !body.hidden).length} of ${rows.length}`;
  });
  return filters;
}
