import type { Evaluation } from '@headrace/expression';
import { types, type DataType, type Value } from '@headrace/records';
import { pathText } from '@headrace/records/path';

const TYPE_NAMES: Partial<Record<DataType['kind'], string>> = { any: 'CHOICE', bytes: 'ARRAY' };

/** What an expression can read of the field that it is evaluated for. One serves for all fields, in turn. */
export class FieldVariables implements Evaluation {
  private name = '';
  private value: Value = null;
  private type = types.any;
  private index = 0;

  /** `index` counts records from 0. */
  of(name: string, value: Value, type: DataType, index: number): this {
    this.name = name;
    this.value = value;
    this.type = type;
    this.index = index;
    return this;
  }

  variable(name: string): string | undefined {
    switch (name) {
      case 'field.value':
        return this.value === null ? undefined : pathText(this.value, this.type);
      case 'field.name':
        return this.name;
      case 'field.type':
        return TYPE_NAMES[this.type.kind] ?? this.type.kind.toUpperCase();
      case 'record.index':
        return String(this.index + 1);
      default:
        return undefined;
    }
  }
}
