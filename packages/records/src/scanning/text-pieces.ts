import type { ChunkDecoder } from '@headrace/java-compat';
import type { Content } from '@headrace/sdk';

/** The text in pieces that are not empty, with every line end as a line feed and without a byte order mark. */
export function* textPieces(content: Content, decoder: ChunkDecoder): Generator<string, void> {
  // What the next chunk may start with that is not text.
  let stray = '\ufeff';
  for (const chunk of content.chunks()) {
    const decoded = decoder.write(chunk);
    const text = stray && decoded.startsWith(stray) ? decoded.slice(1) : decoded;
    if (decoded !== '') stray = decoded.endsWith('\r') ? '\n' : '';
    if (text !== '') yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
  const rest = decoder.end();
  if (rest !== '') yield rest;
}
