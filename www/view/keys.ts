/**
 * The letter or digit of a key press, as a capital. Where a layout gives neither, as Arabic does
 * for letters and French for digits, the key's position counts.
 */
export function shortcutOf({ key, code }: KeyboardEvent): string | undefined {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1];
}
