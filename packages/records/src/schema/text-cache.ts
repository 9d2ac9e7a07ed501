const CAPACITY = 256;

/** Remembers a bounded number of values by text, such as the schemas that FlowFiles bring. */
export class TextCache<T> {
  private readonly entries = new Map<string, T>();

  get(key: string, create: (key: string) => T): T {
    let value = this.entries.get(key);
    if (value === undefined) {
      if (this.entries.size >= CAPACITY) this.entries.clear();
      this.entries.set(key, (value = create(key)));
    }
    return value;
  }
}
