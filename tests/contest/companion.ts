import { cli } from '../support/cli.ts';

/** A problem as Competitive Companion sends it from a Codeforces round. */
export function round(contest: number, name: string, tests: [input: string, output: string][], more = {}) {
  return {
    name,
    url: `https://codeforces.com/contest/${contest}/problem/${name.split('.')[0]}`,
    timeLimit: 1000,
    memoryLimit: 256,
    tests: tests.map(([input, output]) => ({ input, output })),
    ...more,
  };
}

/** Runs `judge listen` in a folder for as long as it takes to send it these messages. */
export async function receive(cwd: string, messages: object[], flags: string[] = []) {
  const listener = cli(cwd, ['listen', '--port', '0', '--json', ...flags]);
  const port = await new Promise((resolve) =>
    listener.stderr?.once('data', (line) => resolve(/127\.0\.0\.1:(\d+)/.exec(String(line))?.[1])),
  );
  for (const message of messages)
    await fetch(`http://127.0.0.1:${port}/`, { method: 'POST', body: JSON.stringify(message) });
  listener.kill('SIGINT');
  return JSON.parse(String((await listener).stdout)).received;
}
