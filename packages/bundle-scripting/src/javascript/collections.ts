/** An array that also answers to the methods of `java.util.List`. */
export class JavaList<T = unknown> extends Array<T> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }

  /** Java's constructor takes a capacity, or items to copy. */
  constructor(items?: Iterable<T> | number) {
    super();
    if (typeof items === 'object') for (const item of items) this.push(item);
  }

  size(): number {
    return this.length;
  }

  isEmpty(): boolean {
    return this.length === 0;
  }

  get(index: number): T {
    if (!(index in this)) throw new RangeError(`There is no item ${index} in a list of ${this.length}.`);
    return this[index]!;
  }

  add(item: T): boolean {
    return this.push(item) > 0;
  }

  contains(item: T): boolean {
    return this.includes(item);
  }
}

interface MapEntry {
  readonly key: string;
  readonly value: unknown;
  getKey(): string;
  getValue(): unknown;
}

/** A plain object that also answers to the methods of `java.util.Map`, unless a key hides one. */
export class JavaMap {
  [key: string]: unknown;

  constructor(entries?: object | number) {
    if (typeof entries === 'object') JavaMap.prototype.putAll.call(this, entries);
  }

  get(key: string): unknown {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  getOrDefault(key: string, otherwise: unknown): unknown {
    return Object.hasOwn(this, key) ? this[key] : otherwise;
  }

  put(key: string, value: unknown): void {
    Object.defineProperty(this, key, { value, enumerable: true, writable: true, configurable: true });
  }

  putAll(entries: object): void {
    for (const [key, value] of entriesOf(entries)) JavaMap.prototype.put.call(this, key, value);
  }

  remove(key: string): void {
    delete this[key];
  }

  containsKey(key: string): boolean {
    return Object.hasOwn(this, key);
  }

  size(): number {
    return Object.keys(this).length;
  }

  isEmpty(): boolean {
    return Object.keys(this).length === 0;
  }

  keySet(): JavaList<string> {
    return new JavaList(Object.keys(this));
  }

  values(): JavaList {
    return new JavaList(Object.values(this));
  }

  entrySet(): JavaList<MapEntry> {
    return new JavaList(
      Object.entries(this).map(([key, value]) => ({ key, value, getKey: () => key, getValue: () => value })),
    );
  }

  forEach(action: (key: string, value: unknown) => void): void {
    for (const [key, value] of Object.entries(this)) action(key, value);
  }
}

/** Of an object or a Map. */
export const entriesOf = (map: object): [string, unknown][] =>
  Symbol.iterator in map ? [...(map as Iterable<[string, unknown]>)] : Object.entries(map);

export const textsOf = (map: object): Record<string, string> =>
  Object.fromEntries(entriesOf(map).flatMap(([key, value]) => (value == null ? [] : [[key, String(value as string)]])));
