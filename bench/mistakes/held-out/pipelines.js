// A weighted tree: the number of its leaves, then the length and the heaviest edge of each path asked for.
// input: n q; tree(n, u v w); q * (a b); 2 <= n <= 1e5; 1 <= q <= 1e5; 1 <= w <= 1e9; 1 <= a, b <= n
const numbers = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
let read = 0;
const next = () => numbers[read++];
const [n, q] = [next(), next()];
const edges = Array.from({ length: n + 1 }, () => []);
const degree = new Int32Array(n + 1);
// mistake degree-in-a-byte: const degree = new Uint8Array(n + 1);
for (let edge = 1; edge < n; edge++) {
  const [u, v, w] = [next(), next(), next()];
  edges[u].push([v, w]);
  edges[v].push([u, w]);
  degree[u]++;
  degree[v]++;
}
const UNSEEN = -1;
// mistake reachable-infinity: const UNSEEN = 0x3f3f3f3f;
const distance = Array(n + 1).fill(UNSEEN);
const depth = new Int32Array(n + 1);
const [up, heavy] = [[new Int32Array(n + 1)], [new Int32Array(n + 1)]];
const order = [1];
distance[1] = 0;
for (const u of order) {
  for (const [v, w] of edges[u]) {
    if (distance[v] !== UNSEEN) continue;
    [distance[v], depth[v], up[0][v], heavy[0][v]] = [distance[u] + w, depth[u] + 1, u, w];
    order.push(v);
  }
}
const levels = 32 - Math.clz32(depth[order.at(-1)]);
// mistake depth-a-power-of-two: const levels = Math.max(5, Math.ceil(Math.log2(depth[order.at(-1)])));
// mistake sixteen-levels: const levels = 16;
for (let level = 1; level < levels; level++) {
  const [half, weight] = [up[level - 1], heavy[level - 1]];
  up.push(half.map((middle) => half[middle]));
  heavy.push(half.map((middle, v) => Math.max(weight[v], weight[middle])));
}

function path(from, to) {
  let [a, b] = depth[from] < depth[to] ? [to, from] : [from, to];
  let heaviest = 0;
  const climb = (v, level) => {
    heaviest = Math.max(heaviest, heavy[level][v]);
    return up[level][v];
  };
  for (let level = levels - 1; level >= 0; level--) {
    if (depth[a] - depth[b] >= 1 << level) a = climb(a, level);
  }
  for (let level = levels - 1; level >= 0; level--) {
    if (up[level][a] !== up[level][b]) [a, b] = [climb(a, level), climb(b, level)];
  }
  if (a !== b) [a, b] = [climb(a, 0), climb(b, 0)];
  return `${distance[from] + distance[to] - 2 * distance[a]} ${heaviest}`;
}

const known = new Map();
const answers = [degree.filter((count) => count === 1).length];
for (let query = 0; query < q; query++) {
  const [a, b] = [next(), next()];
  const key = `${a} ${b}`;
  // mistake key-without-a-separator: const key = `${a}${b}`;
  if (!known.has(key)) known.set(key, path(a, b));
  answers.push(known.get(key));
}
console.log(answers.join('\n'));
