// verdict: AC
// Breadth-first search over (row, column, wall used): O(NM).
const lines = require('node:fs').readFileSync('/dev/stdin', 'utf8').trim().split('\n');
const [n, m] = lines[0].split(' ').map(Number);
const grid = lines.slice(1);
const DR = [1, 0, -1, 0];
const DC = [0, 1, 0, -1];

function search() {
  const seen = new Uint8Array(2 * n * m);
  seen[0] = 1;
  let level = [[0, 0, 0]];
  for (let length = 1; level.length > 0; length++) {
    const next = [];
    for (const [r, c, used] of level) {
      if (r === n - 1 && c === m - 1) return length;
      for (let d = 0; d < 4; d++) {
        const nr = r + DR[d];
        const nc = c + DC[d];
        if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
        const walls = used + (grid[nr][nc] === '1' ? 1 : 0);
        const state = 2 * (nr * m + nc) + walls;
        if (walls > 1 || seen[state]) continue;
        seen[state] = 1;
        next.push([nr, nc, walls]);
      }
    }
    level = next;
  }
  return -1;
}

console.log(search());
