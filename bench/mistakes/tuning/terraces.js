// A grid of heights: the least sum on a path right and down from corner to corner, the number of level regions, the
// cells in the largest of them, and the side of the largest level square.
// input: n m; g[n][m]; 1 <= n, m <= 300; -1e9 <= g <= 1e9
const [n, m, ...g] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const [sum, side] = [[], []];
let square = 1;
for (let at = 0; at < n * m; at++) {
  const above = sum[at - m] ?? Infinity;
  // mistake sum-of-zero-is-outside: const above = sum[at - m] || Infinity;
  const before = at % m > 0 ? sum[at - 1] : Infinity;
  sum[at] = g[at] + (at === 0 ? 0 : Math.min(above, before));
  const level = at >= m && at % m > 0 && [1, m, m + 1].every((back) => g[at - back] === g[at]);
  side[at] = level ? Math.min(side[at - 1], side[at - m], side[at - m - 1]) + 1 : 1;
  // mistake square-without-a-corner: side[at] = level ? Math.min(side[at - 1], side[at - m]) + 1 : 1;
  square = Math.max(square, side[at]);
}

const queue = new Int32Array(n * m);
// mistake cells-in-16-bits: const queue = new Uint16Array(n * m);
const seen = new Uint8Array(n * m);
let [regions, largest] = [0, 0];
for (let first = 0; first < n * m; first++) {
  if (seen[first]) continue;
  let [head, tail] = [0, 0];
  const visit = (at) => {
    if (seen[at] || g[at] !== g[first]) return;
    seen[at] = 1;
    queue[tail++] = at;
  };
  visit(first);
  while (head < tail) {
    const at = queue[head++];
    if (at >= m) visit(at - m);
    // mistake never-up-to-the-top-row: if (at >= 2 * m) visit(at - m);
    if (at + m < n * m) visit(at + m);
    if (at % m > 0) visit(at - 1);
    if (at % m < m - 1) visit(at + 1);
    // mistake row-runs-into-the-next: if (at + 1 < n * m) visit(at + 1);
  }
  regions++;
  largest = Math.max(largest, tail);
}
console.log(sum[n * m - 1], regions, largest, square);
