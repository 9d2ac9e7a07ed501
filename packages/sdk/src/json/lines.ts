import { utf8 } from '@headrace/java-compat';
import type { Content } from '../content/content.ts';

/** Visits each line that is not blank, in flat memory, and yields after each chunk. An error is given its line. */
export function* forEachJsonLine(
  content: Content,
  visit: (line: string, number: number) => void,
): Generator<void, void> {
  const decoder = utf8.decoder();
  let number = 0;
  let unfinished = '';

  function visitAll(text: string): void {
    for (const line of text.split(/\r\n?|\n/)) {
      number++;
      try {
        if (line.trim() !== '') visit(line, number);
      } catch (cause) {
        throw new Error(`In line ${number} of the content`, { cause });
      }
    }
  }

  for (const chunk of content.chunks()) {
    const text = decoder.write(chunk);
    const end = text.lastIndexOf('\n');
    if (end >= 0) {
      const lines = unfinished + text.slice(0, end);
      visitAll(lines.endsWith('\r') ? lines.slice(0, -1) : lines);
      unfinished = '';
    }
    unfinished += text.slice(end + 1);
    yield;
  }
  visitAll(unfinished + decoder.end());
}
