import { isIP } from 'node:net';
import type { Redis } from 'ioredis';
import { Interrupted, messageOf, UsageError } from '../../base/errors.ts';

export interface RedisClient {
  redis: Redis;
  /** The URL without its user and password: the only form that is ever shown or stored. */
  address: string;
}

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;

/** Fails at once if Redis cannot be reached. Once it has been, a lost connection is tried again and again. */
export async function connect(url: string, signal: AbortSignal | undefined): Promise<RedisClient> {
  const { address, ...target } = parseUrl(url);
  const { Redis } = await import('ioredis');
  let wasReached = false;
  let cause: unknown;
  const redis = new Redis({
    ...target,
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => (wasReached ? RECONNECT_MS : null),
  });
  redis.on('error', (error: unknown) => {
    cause ??= error;
  });
  try {
    const greeted = redis.connect().then(() => redis.ping());
    await within(CONNECT_MS, greeted, signal);
    // A database that does not exist is only an event, after which ioredis would carry on in database 0.
    if (cause) throw cause;
    wasReached = true;
    return { redis, address };
  } catch (error) {
    redis.disconnect();
    if (error instanceof Interrupted) throw error;
    throw new UsageError(
      'queue-unreachable',
      `cannot use Redis at ${address}: ${explain(cause ?? error, target.password)}`,
    );
  }
}

/** ioredis holds a command for as long as the server is away. */
export function within<T>(ms: number, promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer in ${ms / 1000} s`)), ms).unref();
    const abort = (): void => {
      clearTimeout(timer);
      reject(new Interrupted());
    };
    signal?.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    });
  });
}

interface Target {
  address: string;
  host: string;
  port: number;
  db: number;
  username?: string;
  password?: string;
  tls?: object;
}

function parseUrl(text: string): Target {
  try {
    const { protocol, hostname, port, pathname, username, password, search, hash } = new URL(text);
    // With a `/`, `?` or `#` in the password, a part of it would pass for the host.
    if (/^rediss?:$/.test(protocol) && hostname && /^\/?\d*$/.test(pathname) && !search && !hash) {
      const db = Number(pathname.slice(1));
      const host = hostname.replace(/^\[|\]$/g, '');
      return {
        address: `${protocol}//${hostname}:${port || 6379}${db ? `/${db}` : ''}`,
        host,
        port: Number(port || 6379),
        db,
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password) || process.env.JUDGE_QUEUE_PASSWORD,
        // Node sends no server name unless told to, and hosted Redis finds the database by it. An address is no name.
        tls: protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
      };
    }
  } catch {
    // The parser's own error quotes the URL.
  }
  throw new UsageError(
    'bad-option',
    '--queue needs a URL such as redis://:PASSWORD@HOST:6379/0, with any special character in the password percent-encoded',
  );
}

function explain(error: unknown, password: string | undefined): string {
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  if (/NOAUTH|WRONGPASS|AUTH/.test(message))
    return 'the password is missing or wrong; give it in the URL or in JUDGE_QUEUE_PASSWORD';
  if (message.includes('ECONNREFUSED')) return 'nothing listens there; start redis-server, or check the URL';
  return password ? message.replaceAll(password, '***') : message;
}
