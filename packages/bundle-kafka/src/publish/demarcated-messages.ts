import { Content, formatDataSize } from '@headrace/sdk';
import type { Label, Message } from './message.ts';

const WINDOW = 128 * 1024;

export const tooLarge = (maxSize: number): Error =>
  new Error(`A message is larger than Max Request Size, ${formatDataSize(maxSize)}.`);

/** Reads a window at a time, and widens it only for a message that is larger. */
export function* demarcatedMessages(
  content: Content,
  demarcator: Buffer,
  label: Label,
  maxSize: number,
): Generator<Message[], void> {
  const { size } = content;
  const needle = demarcator.length === 1 ? demarcator[0]! : demarcator;
  for (let position = 0, window = WINDOW; position < size;) {
    const bytes = content.slice(position, position + window).bytes();
    const isLast = position + bytes.length === size;
    const messages: Message[] = [];
    let start = 0;
    while (start < bytes.length) {
      const found = bytes.indexOf(needle, start);
      if (found < 0 && !isLast) break;
      const end = found < 0 ? bytes.length : found;
      if (end > start) messages.push({ label, value: Content.fromBytes(bytes, start, end) });
      start = end + demarcator.length;
    }
    if (start === 0 && window > maxSize + demarcator.length) throw tooLarge(maxSize);
    if (start === 0) window *= 2;
    position += start;
    yield messages;
  }
}
