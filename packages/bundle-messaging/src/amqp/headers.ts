/** The client gives timestamps and decimals as `{ '!': type, value }`, and byte arrays as buffers. */
export function plainValue(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Buffer.isBuffer(value)) return value.toString('base64');
  if (Array.isArray(value)) return value.map(plainValue);
  const { '!': type, value: inner } = value as Record<string, unknown>;
  if (type === 'timestamp') return (inner as number) * 1000;
  if (type === 'decimal') {
    const { digits, places } = inner as { digits: number; places: number };
    return Number(`${digits}e-${places}`);
  }
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, plainValue(item)]));
}

/** A plain value as Java prints it. */
export function headerText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(headerText).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  return `{${formatHeaders(value, ', ')}}`;
}

export const formatHeaders = (headers: object, separator: string): string =>
  Object.entries(headers)
    .map(([name, value]) => (value === null ? name : `${name}=${headerText(value)}`))
    .join(separator);

export function parseHeaders(text: string, separator: string): Record<string, string | null> {
  const entries = text
    .replace(/^\{(.*)\}$/s, '$1')
    .split(separator)
    .filter((entry) => entry.trim() !== '')
    .map((entry): [string, string | null] => {
      const at = entry.indexOf('=');
      return at < 0 ? [entry.trim(), null] : [entry.slice(0, at).trim(), entry.slice(at + 1).trim()];
    });
  return Object.fromEntries(entries);
}
