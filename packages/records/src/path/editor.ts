import { DataLossError } from '@headrace/sdk';
import type { Column } from '../batch/column.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import { excerpt } from '../errors.ts';
import { perSchema, Schema } from '../schema/schema.ts';
import { types, type DataType } from '../schema/types.ts';
import { coerce } from '../values/coerce.ts';
import { elementOf, valueText } from '../values/text.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from '../values/value.ts';
import { withField, withValues } from './columns.ts';
import { afterSetting, containerOf, fitted, mergedType, type Typed } from './fitting.ts';
import { declaredSchema, routeTo, RowRoot, type Selected } from './selected.ts';

type Container = readonly Value[] | ReadonlyMap<string, Value>;

type Change = (value: Value, type: DataType) => Typed;

/** A column that is being changed. */
interface Draft {
  readonly former: Column | undefined;
  /** Undefined for a row that is as it was. */
  readonly values: (Value | undefined)[];
  type: DataType;
}

const NO_FIELDS = new Schema([]);
const recordType = perSchema(types.record);

/** Changes the places that paths have selected in a batch. Only the columns that it touches are decoded. */
export class BatchEditor {
  private readonly batch: RecordBatch;
  private readonly drafts = new Map<string, Draft>();
  /** By depth, the array or map that was copied last. Nothing else has seen it, so it can be changed again in place. */
  private readonly copies: Value[] = [];

  constructor(batch: RecordBatch) {
    this.batch = batch;
  }

  /** A missing field is added, and so are the records above it. The field's type widens to take in `type`. */
  set(row: number, place: Selected, value: Value, type: DataType): void {
    if (place.parent?.parent === undefined) {
      const draft = this.draftOf(place.name);
      draft.values[row] = value;
      draft.type = afterSetting(draft.type, type);
    } else {
      // An element keeps the type of its array or map, if it can.
      const isElement = place.key !== undefined;
      this.change(row, place, (_, former) => fitted(value, isElement ? former : afterSetting(former, type)));
    }
  }

  /** Takes elements out of an array or a map. */
  removeFrom(row: number, container: Selected, keys: ReadonlySet<number | string>): void {
    this.change(row, container, (value, type) => {
      if (isMapValue(value)) return { value: new Map([...value].filter(([key]) => !keys.has(key))), type };
      return { value: isArrayValue(value) ? value.filter((_, index) => !keys.has(index)) : value, type };
    });
  }

  finish(): RecordBatch {
    let { batch } = this;
    for (const [name, { former, values, type }] of this.drafts) {
      for (let row = 0; former && row < batch.length; row++)
        if (values[row] === undefined) values[row] = former.find(row);
      batch = withValues(batch, name, values, type, former?.type ?? type);
    }
    return batch;
  }

  private change(row: number, place: Selected, change: Change): void {
    const route = routeTo(place);
    const { name, parent: root } = route[0]!;
    const draft = this.draftOf(name);
    const { former } = draft;
    let value = draft.values[row];
    if (value === undefined && former)
      value = root instanceof RowRoot && root.row === row ? root.read(former) : former.get(row);
    const changed = this.changeWithin(value ?? null, draft.type, route, 1, change);
    draft.values[row] = changed.value;
    draft.type = mergedType(draft.type, changed.type);
  }

  private draftOf(name: string): Draft {
    let draft = this.drafts.get(name);
    if (draft === undefined) {
      const { batch } = this;
      const values: undefined[] = [];
      for (let row = 0; row < batch.length; row++) values.push(undefined);
      draft = { former: batch.column(name), values, type: batch.schema.field(name)?.type ?? types.any };
      this.drafts.set(name, draft);
    }
    return draft;
  }

  private changeWithin(value: Value, type: DataType, route: readonly Selected[], depth: number, change: Change): Typed {
    if (depth === route.length) return change(value, type);
    const { name, key } = route[depth]!;
    if (value instanceof RecordValue || (value === null && typeof key !== 'string')) {
      const former = value?.schema ?? declaredSchema(type) ?? NO_FIELDS;
      const values = value?.values.slice() ?? former.fields.map(() => undefined);
      const index = former.indexOf(name);
      const fieldType = index < 0 ? types.any : former.fields[index]!.type;
      const inner = this.changeWithin(index < 0 ? null : (values[index] ?? null), fieldType, route, depth + 1, change);
      const schema = index >= 0 && inner.type === fieldType ? former : withField(former, name, inner.type);
      values[index < 0 ? former.fields.length : index] = inner.value;
      return { value: new RecordValue(schema, values, value?.extras), type: recordType(schema) };
    }

    const kind = value === null || isMapValue(value) ? 'map' : 'array';
    if (kind === 'array' && !(isArrayValue(value) && typeof key === 'number'))
      throw noRecord(value, type, route[depth - 1]!.name, name);
    const element = elementOf(type, kind);
    const items = this.copyOf(value as Container | null, depth);
    const slot = key ?? name;
    const item = Array.isArray(items) ? items[slot as number] : items.get(slot as string);
    const inner = this.changeWithin(item ?? null, element, route, depth + 1, change);
    if (Array.isArray(items)) items[slot as number] = inner.value;
    else items.set(slot as string, inner.value);
    const widened = mergedType(element, inner.type);
    if (widened === element) return { value: items, type };
    const container = containerOf(kind, widened);
    return { value: coerce(items, container), type: container };
  }

  /** One copy serves for all its elements, or a long array would be copied once for each. */
  private copyOf(container: Container | null, depth: number): Value[] | Map<string, Value> {
    if (container !== this.copies[depth])
      this.copies[depth] = isArrayValue(container) ? container.slice() : new Map(container);
    return this.copies[depth] as Value[] | Map<string, Value>;
  }
}

function noRecord(value: Value, type: DataType, holderName: string, name: string): DataLossError {
  const holder = `"${holderName}" is ${excerpt(valueText(value, type))}`;
  const advice = isArrayValue(value) ? ' Put [*] after it to reach its elements.' : '';
  return new DataLossError(`The field "${name}" cannot be set: ${holder}, not a record.${advice}`);
}
