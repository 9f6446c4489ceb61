import { closeSync, copyFileSync, openSync, readFileSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs';

/** Bytes in memory when they are few, and in a file when they may be many. */
export type Content = Buffer | { readonly path: string };

export const EMPTY: Buffer = Buffer.alloc(0);

const CHUNK_BYTES = 256 * 1024;

export function sizeOf(content: Content): number {
  return Buffer.isBuffer(content) ? content.length : statSync(content.path).size;
}

export function bytesOf(content: Content): Buffer {
  return Buffer.isBuffer(content) ? content : readFileSync(content.path);
}

export function textOf(content: Content): string {
  return bytesOf(content).toString();
}

/** Each chunk is valid only until the next is asked for. */
export function* chunksOf(content: Content): Generator<Buffer, void> {
  if (Buffer.isBuffer(content)) {
    if (content.length > 0) yield content;
    return;
  }
  const file = openSync(content.path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

export function headOf(content: Content, bytes: number): Buffer {
  for (const chunk of chunksOf(content)) return chunk.subarray(0, bytes);
  return EMPTY;
}

export function writeContent(path: string, content: Content): void {
  if (Buffer.isBuffer(content)) writeFileSync(path, content);
  else copyFileSync(content.path, path);
}

/** Frees a program's output once it has been checked. */
export function discard(content: Content): void {
  if (!Buffer.isBuffer(content)) rmSync(content.path, { force: true });
}

/** Takes a program's output into memory, and frees its file. */
export function takeBytes(content: Content): Buffer {
  const bytes = bytesOf(content);
  discard(content);
  return bytes;
}

/** Moves a program's output to a file of the caller's. */
export function moveTo(path: string, content: Content): void {
  writeContent(path, content);
  discard(content);
}
