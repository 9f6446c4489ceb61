import { createHash } from 'node:crypto';
import { type Content, chunksOf } from '../base/content.ts';

export function hashContent(content: Content): string {
  const hash = createHash('sha256');
  for (const chunk of chunksOf(content)) hash.update(chunk);
  return hash.digest('hex');
}

/** A cache key for anything that JSON can hold. */
export function keyOf(...parts: unknown[]): string {
  return hashContent(Buffer.from(JSON.stringify(parts))).slice(0, 32);
}
