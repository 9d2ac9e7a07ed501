import { CELL_CAPACITY, WINDOW_SIZE } from '../scanning/input-window.ts';

const SLOTS = 16;
const SLOT_SIZE = WINDOW_SIZE + CELL_CAPACITY * 4;
const HEAD_SIZE = 8;
const [SESSION, FREED] = [0, 1];

/** The memory through which the scanning thread hands over each batch's bytes and cells, in order. */
export class Ring {
  readonly memory: SharedArrayBuffer;
  private readonly head: Int32Array;
  /** The slots that this side has filled, or freed. */
  private count = 0;

  constructor(memory = new SharedArrayBuffer(HEAD_SIZE + SLOTS * SLOT_SIZE)) {
    this.memory = memory;
    this.head = new Int32Array(memory, 0, 2);
  }

  /** Counts the orders given. The thread gives up one that is no longer the latest. */
  get session(): number {
    return Atomics.load(this.head, SESSION);
  }

  endSession(): number {
    return Atomics.add(this.head, SESSION, 1) + 1;
  }

  /** Of the slot to fill next, or to read next. */
  bytes(size: number): Uint8Array {
    return new Uint8Array(this.memory, this.start, size);
  }

  cells(count: number): Int32Array {
    return new Int32Array(this.memory, this.start + WINDOW_SIZE, count);
  }

  /** Waits for a free slot. */
  fill(bytes: Uint8Array, cells: Int32Array): void {
    for (let freed; this.count - (freed = Atomics.load(this.head, FREED)) >= SLOTS;)
      Atomics.wait(this.head, FREED, freed);
    this.bytes(bytes.length).set(bytes);
    this.cells(cells.length).set(cells);
    this.count++;
  }

  free(): void {
    Atomics.store(this.head, FREED, ++this.count);
    // Waking a thread is slow, so it is woken for several slots at a time.
    if (this.count % (SLOTS / 2) === 0) Atomics.notify(this.head, FREED);
  }

  private get start(): number {
    return HEAD_SIZE + (this.count % SLOTS) * SLOT_SIZE;
  }
}
