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
    const row = { line: number - open.length + 1, text, cells: isQuoted ? undefined : cellsOf(text, separator, quote) };
    [open, isQuoted] = [[], false];
    return row;
  };
  for (const line of lines) {
    number++;
    if (!isQuoted && !line.includes(quote)) {
      if (line !== '') yield { line: number, text: line, cells: line.split(separator) };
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

function cellsOf(text: string, separator: string, quote: string): string[] {
  const cells = [''];
  const parts = text.split(quote);
  for (const [index, part] of parts.entries()) {
    const isDoubledQuote = index % 2 === 0 && part === '' && index > 0 && index < parts.length - 1;
    const [first, ...others] = index % 2 === 1 ? [part] : isDoubledQuote ? [quote] : part.split(separator);
    cells[cells.length - 1] += first!;
    for (const other of others) cells.push(other);
  }
  return cells;
}
