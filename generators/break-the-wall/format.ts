import { defineFormat, fillRect, int } from 'local-judge/format';

export default defineFormat((input) =>
  input
    .line({ n: int(1, 1000), m: int(1, 1000) })
    .matrix('grid', 'n', 'm', int(0, 1), { packed: true })
    .rule(
      'the first and the last cell must be free',
      ({ n, m, grid }) => grid[0]?.[0] === 0 && grid[n - 1]?.[m - 1] === 0,
      ({ n, m, grid }) => {
        fillRect(grid, { row: 0, column: 0 }, 0);
        fillRect(grid, { row: n - 1, column: m - 1 }, 0);
      },
    )
    .picture(({ n, m, grid }) => ({ grid, start: [1, 1], target: [n, m] })),
);
