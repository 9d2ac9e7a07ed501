import { decodeText } from '@headrace/sdk';
import type { Flow } from '../flow.ts';
import { readDocument } from './document.ts';
import { jsonSourceMap } from './source-map.ts';
import { FORMATS, unreadable } from './unreadable.ts';

/** The most that a flow may take, once unzipped. */
const MAX_FLOW_BYTES = 256 * 1024 * 1024;

/**
 * Reads a NiFi 1.x or 2.x flow definition, registry snapshot, `flow.json`, `flow.xml` or template, gzipped or not. The
 * content decides which it is; `origin` is only for messages. Throws a `ConfigurationError` with `unreadable-flow`.
 */
export async function readFlow(bytes: Uint8Array, origin: string): Promise<Flow> {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const text = decode(isGzip ? await gunzip(bytes, origin) : bytes, origin);
  const first = /\S/.exec(text)?.[0];
  if (first === undefined) throw unreadable(`The file is empty. Give ${FORMATS}.`, { file: origin });
  if (first === '<') return (await import('../xml/read-xml.ts')).readXml(text, origin);
  if (first !== '{' && first !== '[') throw unreadable(foreignStart(text.trimStart()), { file: origin });
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    throw (await import('./json-fault.ts')).jsonFault(text, origin);
  }
  return readDocument(document, jsonSourceMap(text, document, origin));
}

/** Like `readFlow`, for JSON that is already parsed. Its places have no lines. */
export function flowFromJson(value: unknown, origin = 'flow'): Flow {
  const place = { file: origin };
  return readDocument(value, { file: origin, place: () => place });
}

function foreignStart(text: string): string {
  if (text.startsWith('```')) return 'The file starts with a Markdown code fence. Remove it, and the one at the end.';
  if (/^\/[/*]/.test(text)) return 'The file starts with a comment, which JSON does not allow. Remove it.';
  return `This is neither JSON nor XML. Give ${FORMATS}.`;
}

async function gunzip(bytes: Uint8Array, file: string): Promise<Uint8Array> {
  const { gunzipSync } = await import('node:zlib');
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_FLOW_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(file);
    throw unreadable(`The gzip data is damaged (${(error as Error).message}). Copy the file again.`, { file }, error);
  }
}

const tooLarge = (file: string): Error =>
  unreadable(`The flow is larger than ${MAX_FLOW_BYTES / 1024 ** 2} MB. Export only the group that you need.`, {
    file,
  });

function decode(bytes: Uint8Array, file: string): string {
  if (bytes.length > MAX_FLOW_BYTES) throw tooLarge(file);
  try {
    return decodeText(bytes);
  } catch (error) {
    throw unreadable(`This is not UTF-8 text. Give ${FORMATS}, saved as UTF-8.`, { file }, error);
  }
}
