/** Two quick, independent 32-bit hashes of a text: enough to notice a repeat, and no defence against a forgery. */
export function fingerprint(text: string): [number, number] {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x9e3779b1) ^ (high >>> 15);
  }
  return [low, high];
}
