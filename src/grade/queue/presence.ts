import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import type { Redis } from 'ioredis';
import { statOf } from '../../base/files.ts';
import { version } from '../../base/installation.ts';
import { keyOf } from '../../cache/hash.ts';
import type { Language } from '../../language/types.ts';
import { which } from '../../run/which.ts';
import type { Session } from '../../session/session.ts';
import { PREFIX, PRESENCE, type Presence, received } from './wire.ts';

const ROSTER = `${PREFIX}:workers`;
const BEAT_MS = 1000;
const LAPSE_MS = 6000;

/** Keeps a worker listed until the returned function is called. A killed or frozen one drops off by itself. */
export async function announce(redis: Redis, presence: Presence): Promise<() => Promise<unknown>> {
  const key = `${ROSTER}:${randomUUID()}`;
  const beat = (): Promise<unknown> =>
    redis.multi().set(key, JSON.stringify(presence), 'PX', LAPSE_MS).sadd(ROSTER, key).exec();
  await beat();
  const timer = setInterval(() => redis.status === 'ready' && beat().catch(() => undefined), BEAT_MS);
  return () => {
    clearInterval(timer);
    return redis.multi().del(key).srem(ROSTER, key).exec();
  };
}

export async function workersOn(redis: Redis): Promise<Presence[]> {
  const keys = await redis.smembers(ROSTER);
  const entries = keys.length > 0 ? await redis.mget(keys) : [];
  const gone = keys.filter((_, index) => entries[index] === null);
  if (gone.length > 0) await redis.srem(ROSTER, gone);
  return entries.flatMap((entry) => (entry === null ? [] : received(PRESENCE, JSON.parse(entry), 'worker entry')));
}

/** By language, a stamp that changes with its compiler or settings. Nothing is run, so that a worker starts at once. */
export function toolchainsOf({ builder, config }: Session): Record<string, string> {
  const stampOf = ({ id, tool }: Language): string => {
    const path = tool?.commands.map(which).find(Boolean);
    const file = path && [realpathSync.native(path), statOf(path)?.size, statOf(path)?.mtimeMs];
    return keyOf(version, file, config.languages?.[id]);
  };
  return Object.fromEntries(builder.languages.map((language) => [language.id, stampOf(language)]));
}
