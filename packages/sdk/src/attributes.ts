/**
 * What an attribute can be set to. A number becomes text, and a function is called, only if something reads the
 * attribute, so wrap costly ones in `lazy`. `undefined` removes the attribute.
 */
export type AttributeValue = string | number | (() => string) | undefined;

/** Past this many layers a chain is flattened, so that a FlowFile in a long loop stays cheap to read. */
const MAX_DEPTH = 24;

/** One step's changes, on top of the attributes that it was given. Layers are shared, never copied. */
export class AttributeLayer {
  declare readonly names: readonly string[];
  declare readonly values: readonly AttributeValue[];
  declare readonly below: AttributeLayer | undefined;
  declare readonly depth: number;

  constructor(names: readonly string[], values: readonly AttributeValue[], below: AttributeLayer | undefined) {
    this.names = names;
    this.values = values;
    this.below = below !== undefined && below.depth >= MAX_DEPTH ? below.flattened() : below;
    this.depth = this.below === undefined ? 1 : this.below.depth + 1;
  }

  /** The value as it was set. Of two equal names in one layer, the later wins. */
  find(name: string): AttributeValue {
    // oxlint-disable-next-line typescript/no-this-alias
    for (let layer: AttributeLayer | undefined = this; layer !== undefined; layer = layer.below) {
      const { names } = layer;
      for (let index = names.length - 1; index >= 0; index--) if (names[index] === name) return layer.values[index];
    }
    return undefined;
  }

  /** Every attribute, oldest first. */
  collect(): Map<string, AttributeValue> {
    const all = this.below?.collect() ?? new Map<string, AttributeValue>();
    for (let index = 0; index < this.names.length; index++) {
      const value = this.values[index];
      if (value === undefined) all.delete(this.names[index]!);
      else all.set(this.names[index]!, value);
    }
    return all;
  }

  flattened(): AttributeLayer {
    const all = this.collect();
    return new AttributeLayer([...all.keys()], [...all.values()], undefined);
  }
}

export function attributeText(value: AttributeValue): string | undefined {
  if (typeof value === 'string' || value === undefined) return value;
  return typeof value === 'number' ? String(value) : value();
}

/** Computes a value at most once, when it is first asked for. */
export function lazy<T>(compute: () => T): () => T {
  let computed = false;
  let value: T;
  return () => {
    if (!computed) {
      value = compute();
      computed = true;
    }
    return value;
  };
}
