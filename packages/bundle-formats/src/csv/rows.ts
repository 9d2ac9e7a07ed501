export interface CsvRow {
  readonly line: number;
  /** As it was written. */
  readonly text: string;
  /** Undefined if a quote is not closed. */
  readonly cells: readonly string[] | undefined;
}

/** Splits rows as Super CSV does, where a quote may open anywhere in a cell. `mostLines` is 0 for no limit. */
export function* csvRows(
  lines: Iterable<string>,
  separator: string,
  quote: string,
  mostLines: number,
): Generator<CsvRow, void> {
  let number = 0;
  let open: string[] = [];
  let isQuoted = false;
  const close = (): CsvRow => {
    const text = open.join('\n');
    const row = { line: number - open.length + 1, text, cells: cellsOf(text, separator, quote) };
    [open, isQuoted] = [[], false];
    return row;
  };
  for (const line of lines) {
    number++;
    if (!isQuoted && line === '') continue;
    const cells = isQuoted ? undefined : cellsOf(line, separator, quote);
    if (cells) {
      yield { line: number, text: line, cells };
      continue;
    }
    open.push(line);
    if (line.split(quote).length % 2 === 0) isQuoted = !isQuoted;
    if (!isQuoted || open.length === mostLines) yield close();
  }
  open.push('');
  number++;
  if (isQuoted) yield close();
}

/** Undefined if a quote is not closed. */
function cellsOf(text: string, separator: string, quote: string): string[] | undefined {
  const cells: string[] = [];
  let cell = '';
  let at = 0;
  let end = text.indexOf(separator);
  for (let opening = text.indexOf(quote); ; opening = text.indexOf(quote, at)) {
    if (end >= 0 && end < at) end = text.indexOf(separator, at);
    for (; end >= 0 && (opening < 0 || end < opening); end = text.indexOf(separator, at)) {
      cells.push(cell + text.slice(at, end));
      cell = '';
      at = end + 1;
    }
    if (opening < 0) break;
    const closing = text.indexOf(quote, opening + 1);
    if (closing < 0) return undefined;
    // Of a doubled quote, the first is kept and the second opens again.
    cell += text.slice(at, opening) + text.slice(opening + 1, text[closing + 1] === quote ? closing + 1 : closing);
    at = closing + 1;
  }
  cells.push(cell + text.slice(at));
  return cells;
}
