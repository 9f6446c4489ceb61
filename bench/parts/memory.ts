import { packagePath } from '../../src/base/installation.ts';
import { folderWith, type Row, timed, WATCHED_JUDGE } from '../kit.ts';

export default async function* (): AsyncGenerator<Row> {
  const cwd = folderWith({ 't/1.in': '', 'sol.sh': '#!/bin/sh\nseq -s "  " 11000000' });
  await timed(['sh', '-c', 'seq 11000000 >t/1.out'], { cwd });
  const big = await timed([...WATCHED_JUDGE, 'sol.sh', '--cases', 't'], { cwd });
  const measured = `${(big.ms / 1000).toFixed(1)} s, peak ${big.peakMiB.toFixed(0)} MiB`;
  yield {
    what: 'comparing 100 MB of output token by token',
    measured,
    target: 'under 250 MiB',
    met: big.peakMiB < 250,
  };

  const peakAfter = async (iterations: number): Promise<number> => {
    const args = [
      'stress',
      packagePath('reference/break-the-wall/accepted.cpp'),
      '--max-size',
      '8',
      '--iterations',
      String(iterations),
    ];
    return (await timed([...WATCHED_JUDGE, ...args])).peakMiB;
  };
  await peakAfter(1);
  const [early, late] = [await peakAfter(100_000), await peakAfter(1_000_000)];
  const peaks = `${early.toFixed(0)} MiB after 100,000 iterations, ${late.toFixed(0)} MiB after 1,000,000`;
  yield { what: 'peak memory of a stress test', measured: peaks, target: 'at most 20% more', met: late <= 1.2 * early };
}
