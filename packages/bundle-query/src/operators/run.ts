import { ambient } from '@headrace/expression';
import { isArrayValue, isMapValue, RecordValue, type Value } from '@headrace/records';
import { QueryError } from '../errors.ts';
import type { Chunks } from './chunk.ts';

const MEGABYTE = 1024 * 1024;
/** Small queries need not ask how large the heap is. */
const FREE_BYTES = 8 * MEGABYTE;

let heapShare: number | undefined;

/** Roughly what it takes in memory. */
export function sizeOf(value: Value | undefined): number {
  if (typeof value === 'string') return 48 + 2 * value.length;
  if (typeof value !== 'object' || value === null) return 16;
  if (value instanceof Uint8Array) return 128 + value.length;
  const parts =
    value instanceof RecordValue
      ? value.values
      : isMapValue(value)
        ? [...value].flat()
        : isArrayValue(value)
          ? value
          : [];
  return parts.reduce<number>((sum, part) => sum + sizeOf(part), 96);
}

/** One execution of a plan. */
export class Run {
  /** Begins a reading of a table. */
  readonly scan: (table: string) => Chunks;
  /** Roughly how many bytes the operators hold. */
  private held = 0;
  private lasting = 0;
  private readonly results = new Map<object, unknown>();
  private startedAt: number | undefined;

  constructor(scan: (table: string) => Chunks) {
    this.scan = scan;
  }

  /** The same throughout the query. */
  get now(): number {
    return (this.startedAt ??= ambient.now());
  }

  /** Computes a value once for each key. */
  once<T>(key: object, compute: () => T): T {
    if (!this.results.has(key)) {
      const { held, lasting } = this;
      this.results.set(key, compute());
      this.lasting = lasting + this.held - held;
    }
    return this.results.get(key) as T;
  }

  /** For work whose memory is free again when it is done, apart from what `once` keeps. */
  briefly<T>(work: () => T): T {
    const { held, lasting } = this;
    const result = work();
    this.held = held + this.lasting - lasting;
    return result;
  }

  /** Counts memory, so that one FlowFile fails before the whole process does. */
  hold(bytes: number): void {
    if ((this.held += bytes) < FREE_BYTES) return;
    heapShare ??= process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit / 3;
    if (this.held < heapShare) return;
    throw new QueryError(
      `The query needs more than ${Math.round(heapShare / MEGABYTE)} MB to sort, group or join. Select less, split the FlowFile, or raise --max-old-space-size in NODE_OPTIONS.`,
    );
  }
}
