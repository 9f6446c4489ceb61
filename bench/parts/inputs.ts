import { folderWith, type Row, timed, WATCHED_JUDGE } from '../kit.ts';

const MOST_MIB = 300;

/** Each is about 10 MB at full size. */
const DESCRIPTIONS = {
  'a list': 'n; a[n]; 1 <= n <= 1e6; 1 <= a <= 1e9',
  queries: 'n q; q * (l r x); 1 <= n, q <= 5e5; 1 <= l <= r <= n; |x| <= 1e6',
  'a tree': 'n; tree(n); 1 <= n <= 730000',
  'a graph': 'n m; graph(n, m, u v w, connected); 1 <= n <= 2e5; m <= 5e5; 1 <= w <= 1e6',
  'a grid': 'n; g[n][n]; 1 <= n <= 3200; g in [.#]',
  'a string': 's; s in [a-z]; 1 <= |s| <= 1e7',
  'many tests': 't; t * (n; a[n]); 1 <= t <= 2e5; 1 <= n <= 5; 1 <= a <= 1e9',
};

export default async function* (): AsyncGenerator<Row> {
  const cwd = folderWith();
  for (const [what, description] of Object.entries(DESCRIPTIONS)) {
    const args = ['gen', '--input', description, '--generator', 'largest', '--seed', '1'];
    const { ms, stdout, peakMiB } = await timed([...WATCHED_JUDGE, ...args], { cwd });
    yield {
      what: `making a 10 MB input: ${what}`,
      measured: `${(stdout.length / 1e6).toFixed(1)} MB in ${(ms / 1000).toFixed(1)} s, peak ${peakMiB.toFixed(0)} MiB`,
      target: `within ${MOST_MIB} MiB`,
      met: peakMiB <= MOST_MIB,
    };
  }
}
