const known = new WeakMap<object, string>();

/** A 32-bit FNV-1a hash of a value's JSON: enough to notice a change, without storing a copy. */
export function fingerprint(value: object): string {
  const stored = known.get(value);
  if (stored) return stored;
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  known.set(value, (hash >>> 0).toString(16));
  return fingerprint(value);
}
