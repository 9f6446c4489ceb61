import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { asJudgeError, messageOf, systemCodeOf, UsageError } from '../base/errors.ts';
import { displayPath, statOf, userPath } from '../base/files.ts';
import { formatBytes, MIB } from '../base/units.ts';
import { configInForce } from '../config/user.ts';
import { findWorkspace } from '../config/workspace.ts';
import { type ReceivedProblem, saveProblem } from './companion.ts';

export interface ListenOptions {
  /** By default 10043, one of those that Competitive Companion tries; 0 takes any free one. */
  port?: number;
  config?: string;
  /** A file from which each problem's source is started; by default the config's `template`. */
  template?: string;
  /** Listening ends when this is aborted. */
  signal: AbortSignal;
  onListening?(port: number): void;
  onProblem?(problem: ReceivedProblem): void;
  onRefusal?(message: string): void;
}

export interface ListenResult {
  schemaVersion: 1;
  port: number;
  received: ReceivedProblem[];
}

const DEFAULT_PORT = 10043;
const MAX_BODY_BYTES = 32 * MIB;

/** Receives problems from the Competitive Companion browser extension, on loopback only. */
export async function listen(options: ListenOptions): Promise<ListenResult> {
  const { port = DEFAULT_PORT, config, signal } = options;
  const template = await templateOf(options);
  const received: ReceivedProblem[] = [];
  // A contest arrives as many messages at once, and each edits the config.
  let saving: Promise<unknown> = Promise.resolve();
  const server = createServer(async (request, response) => {
    try {
      const body = await bodyOf(request);
      const saved = saving.then(() => saveProblem(body, { config, template }));
      saving = saved.catch(() => undefined);
      received.push(await saved);
      options.onProblem?.(await saved);
      response.end();
    } catch (thrown) {
      const error = asJudgeError(thrown);
      options.onRefusal?.(error.message);
      response.writeHead(error.exitStatus === 2 ? 400 : 500, { connection: 'close' }).end(`${error.message}\n`);
    }
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const cause = systemCodeOf(error) === 'EADDRINUSE' ? 'another program has it' : messageOf(error);
    throw new UsageError('bad-port', `cannot listen on port ${port}: ${cause}; choose another with --port`);
  }
  const actual = (server.address() as AddressInfo).port;
  options.onListening?.(actual);
  if (!signal.aborted) await once(signal, 'abort');
  server.close().closeAllConnections();
  await saving;
  return { schemaVersion: 1, port: actual, received };
}

async function templateOf({ config, template }: ListenOptions): Promise<string | undefined> {
  const configured = (await configInForce(await findWorkspace(config))).template;
  const path = template === undefined ? configured : userPath(template);
  if (path === undefined || statOf(path)?.isFile()) return path;
  throw new UsageError('missing-file', `the template ${displayPath(path)} is not a file`);
}

async function bodyOf(request: IncomingMessage): Promise<string> {
  if (request.method !== 'POST') throw new UsageError('bad-message', 'only POST is accepted');
  // Any web page may post to localhost; the browser then says which page. An extension has a scheme of its own.
  if (/^(https?:|null$)/.test(request.headers.origin ?? ''))
    throw new UsageError('bad-message', 'a web page may not send problems');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES)
    throw new UsageError('bad-message', `a message may be ${formatBytes(MAX_BODY_BYTES)} at most`);
  return Buffer.concat(chunks).toString();
}
