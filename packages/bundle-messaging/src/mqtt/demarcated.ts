import { compileRegex, type JavaRegex } from '@headrace/java-compat';
import { Content } from '@headrace/sdk';

/** NiFi takes the demarcator for a regular expression. One that is not valid or matches nothing, like `|`, is text. */
function patternOf(demarcator: string): JavaRegex | undefined {
  if (!/[\\^$.|?*+()[{]/.test(demarcator)) return undefined;
  try {
    const pattern = compileRegex(demarcator);
    return pattern.matches('') ? undefined : pattern;
  } catch {
    return undefined;
  }
}

function* splitBytes(content: Content, demarcator: Buffer): Generator<Content, void> {
  let start = 0;
  let offset = 0;
  let carried: Buffer = Buffer.alloc(0);
  for (const chunk of content.chunks()) {
    const bytes = carried.length > 0 ? Buffer.concat([carried, chunk]) : chunk;
    for (
      let at;
      (at = bytes.indexOf(demarcator, Math.max(start - offset, 0))) >= 0;
      start = offset + at + demarcator.length
    )
      yield start >= offset ? Content.fromBytes(bytes, start - offset, at) : content.slice(start, offset + at);
    carried = bytes.subarray(Math.max(bytes.length - demarcator.length + 1, 0));
    offset += bytes.length - carried.length;
  }
  yield content.slice(start);
}

/** A demarcator at the very start or end makes no empty message. */
export function splitterFor(demarcator: string): (content: Content) => Iterable<Content> {
  const pattern = patternOf(demarcator);
  const bytes = Buffer.from(demarcator);
  return function* (content) {
    const parts = pattern
      ? pattern.split(content.text(), -1).map((text) => Content.from(text))
      : splitBytes(content, bytes);
    let [previous, count]: [Content | undefined, number] = [undefined, 0];
    for (const part of parts) {
      if (previous && (count > 1 || previous.size > 0)) yield previous;
      [previous, count] = [part, count + 1];
    }
    if (previous?.size) yield previous;
  };
}
