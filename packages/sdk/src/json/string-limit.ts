import { isJsonContainer, type JsonValue } from '@headrace/expression/json';
import type { Content } from '../content/content.ts';
import { property } from '../properties/property.ts';
import { parseDataSize } from '../units.ts';

/** The weight of content that is held as a value is only an estimate, so lower limits are always checked. */
const ALWAYS_CHECKED = 64 * 1024;

export class StringLimit {
  private readonly length: number;

  constructor(length: number) {
    this.length = length;
  }

  /** False when the content is too small to hold such a string, so that `check` can be left out. */
  concerns(content: Content): boolean {
    return this.length < ALWAYS_CHECKED || this.length < content.weight;
  }

  allows(length: number): boolean {
    return length <= this.length;
  }

  check(value: JsonValue): void {
    if (isJsonContainer(value)) for (const item of Object.values(value)) this.check(item);
    else if (typeof value === 'string' && !this.allows(value.length)) {
      throw new Error(`The JSON has a string of ${value.length} characters. Raise Max String Length (${this.length}).`);
    }
  }
}

export const maxStringLength = property.parsed('Max String Length', (text) => new StringLimit(parseDataSize(text)), {
  default: '20 MB',
  description: 'A document with a longer string is refused.',
});
