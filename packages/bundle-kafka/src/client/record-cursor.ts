export interface Header {
  readonly name: string;
  readonly value: Buffer | null;
}

const NOTHING: Buffer = Buffer.alloc(0);

/** Walks the records of a batch without allocating. A size of -1 stands for null. */
export class RecordCursor {
  bytes = NOTHING;
  offset = 0;
  timestamp = 0;
  keyStart = 0;
  keySize = 0;
  valueStart = 0;
  valueSize = 0;
  headerCount = 0;
  protected baseOffset = 0;
  protected baseTimestamp = 0;
  private recordEnd = 0;
  private end = 0;
  private at = 0;

  enter(bytes: Buffer, start: number, end: number): void {
    this.bytes = bytes;
    this.recordEnd = start;
    this.end = end;
  }

  nextRecord(): boolean {
    if (this.recordEnd >= this.end) return false;
    this.at = this.recordEnd;
    const size = this.varint();
    this.recordEnd = this.at++ + size;
    this.timestamp = this.baseTimestamp + this.varint();
    this.offset = this.baseOffset + this.varint();
    this.keySize = this.varint();
    this.keyStart = this.at;
    if (this.keySize > 0) this.at += this.keySize;
    this.valueSize = this.varint();
    this.valueStart = this.at;
    if (this.valueSize > 0) this.at += this.valueSize;
    this.headerCount = this.varint();
    // A header takes at least two bytes.
    const fits = this.headerCount >= 0 && this.at + this.headerCount * 2 <= this.recordEnd;
    if (!(fits && this.recordEnd <= this.end)) throw new Error('A message overruns its batch.');
    return true;
  }

  key(): Buffer | null {
    return this.keySize < 0 ? null : this.bytes.subarray(this.keyStart, this.keyStart + this.keySize);
  }

  /** As they stand in the record, with their count. */
  encodedHeaders(): Buffer {
    return this.bytes.subarray(this.valueStart + Math.max(this.valueSize, 0), this.recordEnd);
  }

  headers(): Header[] {
    this.at = this.valueStart + Math.max(this.valueSize, 0);
    return Array.from({ length: this.varint() }, () => ({ name: String(this.sized()), value: this.sized() }));
  }

  private sized(): Buffer | null {
    const size = this.varint();
    return size < 0 ? null : this.bytes.subarray(this.at, (this.at += size));
  }

  /** Zigzag, and without shifts past the second byte, since a difference of times may not fit 32 bits. */
  private varint(): number {
    const { bytes } = this;
    let byte = bytes[this.at++]!;
    if (byte < 128) return (byte >> 1) ^ -(byte & 1);
    let value = (byte & 127) | (((byte = bytes[this.at++]!) & 127) << 7);
    if (byte < 128) return (value >> 1) ^ -(value & 1);
    for (let scale = 1 << 14; byte >= 128; scale *= 128) value += ((byte = bytes[this.at++]!) & 127) * scale;
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
}
