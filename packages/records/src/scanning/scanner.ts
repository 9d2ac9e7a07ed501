import type { Content } from '@headrace/sdk';
import type { Ring } from '../ahead/ring.ts';
import { ScanAhead } from '../ahead/scan-ahead.ts';
import { ByteColumn } from '../batch/byte-column.ts';
import { CellSource, type JsonDecoder } from '../batch/cells.ts';
import * as Form from '../batch/form.ts';
import type { DataType } from '../schema/types.ts';
import type { Value } from '../values/value.ts';
import { InputWindow } from './input-window.ts';

/** What the cells of one batch are read from. */
export interface ScannedRows {
  readonly length: number;
  readonly source: CellSource;
  /** The cells at `index` of each row. */
  column(index: number, type: DataType): ByteColumn;
}

/** Plain data, from which the scanning thread makes a scanner's twin. */
export interface ScannerPlan {
  readonly format: 'csv' | 'json';
}

/** How a twin stands after a batch. */
export interface Progress {
  readonly offset: number;
  readonly end: number;
  readonly start: number;
  readonly position: number;
  readonly length: number;
  readonly exhausted: boolean;
  readonly state: object;
  /** The arguments of each call to `decode` that it left out. */
  readonly undecoded: Int32Array;
}

/** Finds and checks the cells of a text format, a window at a time. */
export abstract class Scanner<State extends object = object> {
  protected readonly window: InputWindow;
  /** The start of the next row. */
  protected position: number;
  protected source!: CellSource;
  /** All else that a scan changes, as plain data. */
  protected state: State;
  protected readonly decodeJson: JsonDecoder | undefined = undefined;
  private readonly content: Content;
  private readonly transient: boolean;
  /** Where the last batch starts. */
  private start = 0;
  private exhausted = false;
  private done = false;
  /** Null if this content is to be scanned without the thread. */
  private ahead: ScanAhead | null | undefined = undefined;
  /** Set in a twin. */
  private undecoded: number[] | undefined = undefined;

  constructor(content: Content, transient: boolean, state: State) {
    this.window = new InputWindow(content, transient);
    this.position = this.window.origin;
    this.state = state;
    this.content = content;
    this.transient = transient;
  }

  /** The next rows, of `width` cells each; undefined at the end. */
  next(width: number): ScannedRows | undefined {
    const stride = width * 2;
    const length = this.done || stride === 0 ? 0 : (this.takeAhead(width) ?? this.scanNext(stride));
    if (length === 0) return void this.close();
    const { source, window } = this;
    const cells = this.transient ? window.cells : window.cells.slice(0, length * stride);
    return { length, source, column: (index, type) => new ByteColumn(type, length, source, cells, index * 2, stride) };
  }

  close(): void {
    this.done = true;
    this.ahead?.stop();
    this.window.release();
  }

  /** A twin's work: the batches from a place in the content on, with nothing decoded. */
  *scanForOther(from: number, state: State, width: number): Generator<Progress & { bytes: Buffer; cells: Int32Array }> {
    const { window } = this;
    const undecoded: number[] = (this.undecoded = []);
    [this.position, this.state] = [0, state];
    try {
      window.advance(from);
      for (let length; (length = this.scanNext(width * 2)) > 0; undecoded.length = 0) {
        const { offset, end } = window;
        const { start, position, exhausted } = this;
        const [bytes, cells] = [window.bytes.subarray(0, end), window.cells.subarray(0, length * width * 2)];
        yield {
          offset,
          end,
          start,
          position,
          length,
          exhausted,
          state,
          undecoded: Int32Array.from(undecoded),
          bytes,
          cells,
        };
      }
    } finally {
      this.close();
    }
  }

  /** Fills in the cells of up to `limit` rows that lie whole in the window, moves past them, and counts them. */
  protected abstract scan(limit: number): number;

  /** For a format that can be scanned ahead. The same object for as long as a twin of it would scan as this does. */
  protected plan?(): ScannerPlan | undefined;

  /** With `plan`: fills in the cell of a field that cannot stay bytes. */
  protected decode?(field: number, start: number, end: number, cell: number): void;

  /** Values cannot cross threads, so a twin notes what is to be decoded, and returns true. */
  protected leavesDecoding(field: number, start: number, end: number, cell: number): boolean {
    return this.undecoded?.push(field, start, end, cell) !== undefined;
  }

  protected advance(): void {
    this.window.advance(this.position);
    this.position = 0;
  }

  protected store(cell: number, value: Value | undefined): void {
    const { cells } = this.window;
    if (value === undefined || value === null) {
      cells[cell + 1] = value === null ? Form.nil : Form.missing;
    } else {
      cells[cell] = this.source.values.push(value) - 1;
      cells[cell + 1] = Form.value;
    }
  }

  private newSource(): CellSource {
    const { bytes, view, end } = this.window;
    return new CellSource(bytes, view, this.start, end, this.decodeJson);
  }

  private scanNext(stride: number): number {
    const { window } = this;
    let length = 0;
    while (length === 0 && !this.done && !(this.exhausted && window.isLast)) {
      // A row that was cut off may have been changed in place, so it is read afresh.
      if (this.exhausted) this.advance();
      if (window.cells.length < stride) window.cells = new Int32Array(stride);
      this.start = this.position;
      this.source = this.newSource();
      const limit = Math.floor(window.cells.length / stride);
      length = this.scan(limit);
      this.exhausted = length < limit;
    }
    return length;
  }

  private takeAhead(width: number): number | undefined {
    const { content, window, state } = this;
    if (this.ahead === null || (this.ahead === undefined && !this.exhausted)) return undefined;
    const from = window.offset + this.position;
    const file = content.fileRange();
    const plan = file && this.plan?.();
    if (plan && plan === this.ahead?.plan)
      return this.ahead.take(from, (report, ring) => this.adopt(report, ring, width));
    // A twin starts where a window does, so that both cut the content into the same batches.
    if (plan && this.exhausted) {
      const isWorthIt = this.ahead !== undefined || ScanAhead.suits(content, from);
      this.ahead = isWorthIt ? ScanAhead.start({ file, from, state, plan, width }) : null;
    }
    return undefined;
  }

  private adopt(progress: Progress, ring: Ring, width: number): number {
    const { window } = this;
    const { length, undecoded } = progress;
    window.adopt(progress.offset, ring.bytes(progress.end));
    window.cells.set(ring.cells(length * width * 2));
    ({ start: this.start, position: this.position, exhausted: this.exhausted } = progress);
    this.state = progress.state as State;
    this.source = this.newSource();
    for (let at = 0; at < undecoded.length; at += 4)
      this.decode!(undecoded[at]!, undecoded[at + 1]!, undecoded[at + 2]!, undecoded[at + 3]!);
    return length;
  }
}
