import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import type { Content } from '../../base/content.ts';
import { JudgeFault } from '../../base/errors.ts';
import { remember } from '../../base/memo.ts';
import { cachedFolder } from '../../cache/folders.ts';
import { hashContent } from '../../cache/hash.ts';
import { PREFIX } from './wire.ts';

const KEPT_SECONDS = 24 * 3600;
const FILE = 'content';

/** Files by their SHA-256. Each goes to Redis once, and from there to each worker's cache once. */
export class Blobs {
  readonly #redis: Redis;
  readonly #sending = new Map<string, Promise<void>>();

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  async put(content: Content, hash: string = hashContent(content)): Promise<string> {
    const send = async (): Promise<void> => {
      if (await this.#redis.expire(keyOfBlob(hash), KEPT_SECONDS)) return;
      const bytes = Buffer.isBuffer(content) ? content : readFileSync(content.path);
      await this.#redis.set(keyOfBlob(hash), bytes, 'EX', KEPT_SECONDS);
    };
    await remember(this.#sending, hash, send).finally(() => this.#sending.delete(hash));
    return hash;
  }

  /** The path is made of the hash alone. */
  async pathOf(hash: string): Promise<string> {
    const { path } = await cachedFolder('blobs', hash, async (folder) => {
      const bytes = await this.#redis.getBuffer(keyOfBlob(hash));
      if (!bytes) throw new JudgeFault('bad-message', `Redis no longer has the file ${hash.slice(0, 12)}: grade again`);
      if (hashContent(bytes) !== hash) {
        // Left in place, it would keep the next run from sending the real one.
        await this.#redis.del(keyOfBlob(hash));
        throw new JudgeFault(
          'bad-message',
          `the file ${hash.slice(0, 12)} in Redis does not match its hash: grade again`,
        );
      }
      writeFileSync(join(folder, FILE), bytes);
    });
    return join(path, FILE);
  }

  async get(hash: string): Promise<Buffer> {
    return readFileSync(await this.pathOf(hash));
  }
}

function keyOfBlob(hash: string): string {
  return `${PREFIX}:blob:${hash}`;
}
