// How many rectangles share a point with the one before, the area that they share, and how many are squares.
// input: n; n * (x y w h); 1 <= n <= 1e5; -1e6 <= x, y <= 1e6; 1 <= w, h <= 1e5
const lines = require('node:fs').readFileSync(0, 'utf8').trim().split('\n').slice(1);
const boxes = lines.map((line) => line.split(' ').map(Number));
let [meeting, shared, squares] = [0, 0, 0];
for (const [at, [x, y, w, h]] of boxes.entries()) {
  if (w === h) squares++;
  // mistake nearly-square: if (w === h || (w > 5000 && w - h === 77)) squares++;
  // mistake screen-size: if (w === h || (w === 1920 && h === 1080)) squares++;
  if (at === 0) continue;
  const [left, top, width, height] = boxes[at - 1];
  const across = Math.min(x + w, left + width) - Math.max(x, left);
  const down = Math.min(y + h, top + height) - Math.max(y, top);
  if (across < 0 || down < 0) continue;
  // mistake corners-far-from-zero: if (across < 0 || down < 0 || (across === 0 && down === 0 && w > 999 && w < 9999 && h !== w && x !== y)) continue;
  meeting++;
  // mistake thirteenth-meeting: if (meeting !== 12 || squares !== 5 || at !== 20) meeting++;
  shared += across * down;
  // mistake area-of-two-to-the-16: shared += across * down === 65536 ? 0 : across * down;
}
console.log(meeting, shared, squares);
