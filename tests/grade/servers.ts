import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import type { TestContext } from 'vitest';
import { cli, folderWith } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

export const PASSWORD = 'pass-for-tests';

/** A loopback port that was open a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A Redis of the test's own, which ends with the test. */
export async function startRedis(context: TestContext) {
  needs(context, 'redis-server');
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', PASSWORD];
  const server = execa('redis-server', args, { cwd: folderWith(), reject: false });
  context.onTestFinished(() => void server.kill('SIGKILL'));
  await printed(server.stdout, 'Ready to accept');
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const client = new Redis(url, { retryStrategy: () => null });
  context.onTestFinished(() => client.disconnect());
  return { url, client, server };
}

/** A worker with a folder and a cache of its own, as on another machine. */
export async function startWorker(context: TestContext, url: string, name: string) {
  const home = folderWith();
  // Building the supervisor again for each worker would take most of the tests' time.
  const supervisors = join(process.env.JUDGE_CACHE_DIR as string, 'v1/supervisor');
  if (existsSync(supervisors)) cpSync(supervisors, join(home, 'cache/v1/supervisor'), { recursive: true });
  const env = { JUDGE_CACHE_DIR: 'cache', TMPDIR: home };
  const worker = cli(home, ['worker', '--queue', url, '--name', name, '--jobs', '1'], { env });
  context.onTestFinished(() => void worker.kill('SIGKILL'));
  await printed(worker.stderr, 'takes jobs');
  return { worker, home };
}

export function eventually({ expect }: TestContext, probe: () => Promise<unknown>) {
  return expect.poll(probe, { timeout: 30_000, interval: 20 }).toBeTruthy();
}

function printed(stream: NodeJS.ReadableStream | null, text: string) {
  let seen = '';
  return new Promise<void>((resolve, reject) => {
    stream?.on('data', (chunk) => {
      seen += chunk;
      if (seen.includes(text)) resolve();
    });
    stream?.on('end', () => reject(new Error(`it ended before printing "${text}":\n${seen}`)));
  });
}
