// Quadratic in indexOf.
const [, ...a] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
console.log(a.filter((x, index) => a.indexOf(x) === index).length);
