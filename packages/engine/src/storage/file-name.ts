/** Any text as one harmless file name, different for different texts even where file names ignore case. */
export function fileNameFor(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of Buffer.from(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return `${text.replace(/[^\w-]+/g, '_').slice(0, 60)}-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}
