import { defineFormat, extent, fillRect, int, position, rectContains } from 'local-judge/format';

export default defineFormat((input) =>
  input
    .line({ n: int(2, 1000), m: int(2, 1000) })
    .matrix('grid', 'n', 'm', int(0, 1))
    .line({
      h: extent('n'),
      w: extent('m'),
      sr: position('n', { extent: 'h' }),
      sc: position('m', { extent: 'w' }),
      fr: position('n', { extent: 'h' }),
      fc: position('m', { extent: 'w' }),
    })
    .rule(
      'the starting rectangle must not cover a wall',
      ({ grid, h, w, sr, sc }) => !rectContains(grid, { row: sr - 1, column: sc - 1, height: h, width: w }, 1),
      ({ grid, h, w, sr, sc }) => fillRect(grid, { row: sr - 1, column: sc - 1, height: h, width: w }, 0),
    )
    .picture(({ grid, h, w, sr, sc, fr, fc }) => ({ grid, start: [sr, sc], target: [fr, fc], height: h, width: w })),
);
