import { CHUNK_SIZE, FlowFile, type Content } from '@headrace/sdk';
import { headerParameter } from '../headers.ts';
import { Refusal } from './caller.ts';
import { headerText } from './request-details.ts';

const MOST_PARTS = 1000;
const LONGEST_HEAD = 16 * 1024;

export const isMultipart = (contentType: string | undefined): contentType is `multipart/${string}` =>
  /^multipart\/form-data/i.test(contentType ?? '');

const malformed = (why: string): Refusal => new Refusal(400, `The multipart body ${why}.`);

function* occurrences(content: Content, wanted: Buffer): Generator<number, void> {
  for (let start = 0; start < content.size; start += CHUNK_SIZE) {
    const window = content.slice(start, start + CHUNK_SIZE + wanted.length - 1).bytes();
    for (let at = window.indexOf(wanted); at >= 0; at = window.indexOf(wanted, at + 1)) yield start + at;
  }
}

/** What stands between the boundaries, from the line break that ends each. */
function split(body: Content, boundary: string): Content[] {
  const delimiter = Buffer.from(`--${boundary}`, 'latin1');
  const parts: Content[] = [];
  let start: number | undefined;
  for (const at of occurrences(body, delimiter)) {
    const end = at + delimiter.length;
    const before = body
      .slice(Math.max(at - 2, 0), at)
      .bytes()
      .toString('latin1');
    const after = /^--|^[ \t]*(?=\r?\n)/.exec(
      body
        .slice(end, end + 64)
        .bytes()
        .toString('latin1'),
    )?.[0];
    if (after === undefined || (at > 0 && !before.endsWith('\n'))) continue;
    if (start !== undefined) parts.push(body.slice(start, at - (before === '\r\n' ? 2 : 1)));
    if (after === '--') return parts;
    if (parts.length >= MOST_PARTS) throw malformed(`has more than ${MOST_PARTS} parts`);
    start = end + after.length;
  }
  throw malformed('lacks its closing boundary');
}

/** A FlowFile for each part of a form. */
export function formParts(body: Content, contentType: string): FlowFile[] {
  const boundary = headerParameter(contentType, 'boundary');
  if (!boundary) throw malformed('has no boundary in its Content-Type');
  const parts = split(body, boundary);
  if (parts.length === 0) throw malformed('has no part');
  return parts.map((part, index) => {
    const start = part.slice(0, LONGEST_HEAD).bytes().toString('latin1');
    const gap = /\r?\n\r?\n/.exec(start) ?? (part.size <= LONGEST_HEAD ? /\r?\n$/.exec(start) : null);
    if (!gap) throw malformed('has a part whose headers do not end');
    const lines = headerText(start.slice(0, gap.index)).matchAll(/^([^:\r\n]+):(.*)$/gm);
    const headers = Array.from(lines, ([, name, value]) => [name!, value!.trim()] as const);
    const header = (wanted: string): string | undefined => headers.find(([name]) => name.toLowerCase() === wanted)?.[1];
    const content = part.slice(gap.index + gap[0].length);
    return FlowFile.create(content, {
      ...Object.fromEntries(headers.map(([name, value]) => [`http.headers.multipart.${name}`, value])),
      'http.multipart.size': content.size,
      'http.multipart.content.type': header('content-type'),
      'http.multipart.name': headerParameter(header('content-disposition'), 'name'),
      'http.multipart.filename': headerParameter(header('content-disposition'), 'filename'),
      'http.multipart.fragments.sequence.number': index + 1,
      'http.multipart.fragments.total.number': parts.length,
    });
  });
}
