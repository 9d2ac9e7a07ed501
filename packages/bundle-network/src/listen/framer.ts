const NO_BYTES: Buffer = Buffer.alloc(0);
const TOO_LONG = 'It is a piece of a message that is longer than Receive Buffer Size.';

/** Cuts a connection's bytes into messages. It never holds much more than the longest message. */
export class Framer {
  private readonly delimiter: Buffer;
  private readonly maxSize: number;
  private readonly emit: (bytes: Buffer, fault?: string) => void;
  /** The start of a message is in `held`, and then `tail`, in which a delimiter may have begun. */
  private held: Buffer[] = [];
  private heldSize = 0;
  private tail = NO_BYTES;
  private isTooLong = false;

  constructor(delimiter: Buffer, maxSize: number, emit: (bytes: Buffer, fault?: string) => void) {
    this.delimiter = delimiter;
    this.maxSize = maxSize;
    this.emit = emit;
  }

  write(chunk: Buffer): void {
    const { length } = this.delimiter;
    const sought = length === 1 ? this.delimiter[0]! : this.delimiter;
    const bytes = this.tail.length === 0 ? chunk : Buffer.concat([this.tail, chunk]);
    let start = 0;
    for (let end; (end = bytes.indexOf(sought, start)) >= 0; start = end + length)
      this.finish(bytes.subarray(start, end));
    const tailStart = Math.max(start, bytes.length - length + 1);
    this.tail = bytes.subarray(tailStart);
    if (tailStart === start) return;
    this.held.push(bytes.subarray(start, tailStart));
    this.heldSize += tailStart - start;
    if (this.heldSize <= this.maxSize) return;
    this.finish(NO_BYTES);
    this.isTooLong = true;
  }

  /** Gives what is left. `fault` says why it may not be whole. */
  end(fault?: string): void {
    if (this.heldSize + this.tail.length > 0) this.finish(this.tail, fault);
    this.tail = NO_BYTES;
  }

  private finish(last: Buffer, fault?: string): void {
    let bytes = last;
    if (this.heldSize > 0) {
      bytes = Buffer.concat([...this.held, last]);
      this.held = [];
      this.heldSize = 0;
    }
    if (!this.isTooLong && bytes.length <= this.maxSize) this.emit(bytes, fault);
    else if (bytes.length > 0) this.emit(bytes, TOO_LONG);
    this.isTooLong = false;
  }
}
