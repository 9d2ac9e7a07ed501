import { ByteColumn, Form, isIntegerType, isNumberType, type Column, type RecordBatch } from '@headrace/records';
import { inputText } from '../drivers/postgres/types.ts';
import { familyOf } from '../sql/families.ts';
import { parameterAt, type Binding } from './row-plan.ts';

const TAB = 9;
const NEW_LINE = 10;
/** Cells are copied in words, which may run over by this much, and a separator follows. */
const SLACK = 8;
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const NO_CELLS = new Int32Array(0);

/** A bit for each form whose bytes are already what the column takes. */
function verbatimForms({ column }: Binding, { type }: Column): number {
  const bare = 1 << Form.bare;
  switch (familyOf(column.type)) {
    case 'text':
      return bare | (1 << Form.plain);
    case 'integer':
      return isIntegerType(type) ? bare : 0;
    case 'floating':
    case 'decimal':
      return isNumberType(type) ? bare : 0;
    case 'boolean':
      return type.kind === 'boolean' ? bare : 0;
    default:
      return 0;
  }
}

/** Records in the text format of PostgreSQL's COPY. A field that is still bytes goes across as bytes. */
export class CopyText {
  private readonly bindings: readonly Binding[];
  private buffer = Buffer.allocUnsafeSlow(256 * 1024);
  private view = new DataView(this.buffer.buffer);

  constructor(bindings: readonly Binding[]) {
    this.bindings = bindings;
  }

  /** The bytes are reused by the next call. `offset` is the number of records before this batch. */
  encode(batch: RecordBatch, offset: number): Buffer {
    const plans = this.bindings.map((binding) => {
      const values = batch.columns[binding.index]!;
      const sliced = values instanceof ByteColumn ? values : undefined;
      return {
        binding,
        values,
        forms: sliced ? verbatimForms(binding, values) : 0,
        cells: sliced?.cells ?? NO_CELLS,
        first: sliced?.offset ?? 0,
        stride: sliced?.stride ?? 0,
        source: sliced?.source.view ?? this.view,
      };
    });
    let position = 0;
    for (let row = 0; row < batch.length; row++) {
      for (const { binding, values, forms, cells, first, stride, source } of plans) {
        const cell = first + row * stride;
        if (forms !== 0 && ((forms >> (cells[cell + 1]! & Form.MASK)) & 1) === 1) {
          const start = cells[cell]!;
          const size = (cells[cell + 1]! >> Form.BITS) - start;
          if (position + size + SLACK > this.buffer.length) this.grow(position + size);
          const { view } = this;
          for (let at = 0; at < size; at += 4) view.setInt32(position + at, source.getInt32(start + at, true), true);
          position += size;
        } else {
          const value = parameterAt(binding, values, row, offset);
          position = this.writeText(value === null ? '\\N' : escaped(inputText(value)), position);
        }
        this.buffer[position++] = TAB;
      }
      this.buffer[position - 1] = NEW_LINE;
    }
    return this.buffer.subarray(0, position);
  }

  private writeText(text: string, position: number): number {
    if (position + text.length * 3 + SLACK > this.buffer.length) this.grow(position + text.length * 3);
    return position + this.buffer.write(text, position);
  }

  private grow(size: number): void {
    const larger = Buffer.allocUnsafeSlow(size * 2 + SLACK);
    this.buffer.copy(larger);
    this.buffer = larger;
    this.view = new DataView(larger.buffer);
  }
}

const escaped = (text: string): string =>
  /[\\\n\r\t]/.test(text) ? text.replace(/[\\\n\r\t]/g, (character) => ESCAPES[character]!) : text;
