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
import { afterSetting, fitted, mergedType, type Typed } from './fitting.ts';
import { declaredSchema, routeTo, type Selected } from './selected.ts';

type Change = (current: Typed) => Typed;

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
      this.change(row, place, (current) => fitted(value, isElement ? current.type : afterSetting(current.type, type)));
    }
  }

  /** Takes elements out of an array or a map. */
  removeFrom(row: number, container: Selected, keys: ReadonlySet<number | string>): void {
    this.change(row, container, ({ value, type }) => {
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
    const draft = this.draftOf(route[0]!.name);
    const pending = draft.values[row];
    const value = pending === undefined ? (draft.former?.get(row) ?? null) : pending;
    const changed = changeWithin({ value, type: draft.type }, route, 1, change);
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
}

function changeWithin(current: Typed, route: readonly Selected[], depth: number, change: Change): Typed {
  if (depth === route.length) return change(current);
  const { name, key } = route[depth]!;
  const { type } = current;
  const value = current.value ?? (typeof key === 'string' ? new Map<string, Value>() : null);
  const deeper = (inner: Value | undefined, innerType: DataType): Typed =>
    changeWithin({ value: inner ?? null, type: innerType }, route, depth + 1, change);

  if (isMapValue(value) || (isArrayValue(value) && typeof key === 'number')) {
    const kind = isMapValue(value) ? 'map' : 'array';
    const element = elementOf(type, kind);
    const slot = key ?? name;
    const inner = deeper(isMapValue(value) ? value.get(slot as string) : value[slot as number], element);
    const items = isMapValue(value)
      ? new Map(value).set(slot as string, inner.value)
      : value.with(slot as number, inner.value);
    const widened = mergedType(element, inner.type);
    if (widened === element) return { value: items, type };
    const container = types[kind](widened, true);
    return { value: coerce(items, container), type: container };
  }

  if (value !== null && !(value instanceof RecordValue)) {
    const holder = `"${route[depth - 1]!.name}" is ${excerpt(valueText(value, type))}`;
    const advice = isArrayValue(value) ? ' Put [*] after it to reach its elements.' : '';
    throw new DataLossError(`The field "${name}" cannot be set: ${holder}, not a record.${advice}`);
  }
  const former = value?.schema ?? declaredSchema(type) ?? NO_FIELDS;
  const values = [...(value?.values ?? former.fields.map(() => undefined))];
  const index = former.indexOf(name);
  const inner = deeper(values[index], former.fields[index]?.type ?? types.any);
  const schema = withField(former, name, inner.type);
  values[schema.indexOf(name)] = inner.value;
  return { value: new RecordValue(schema, values, value?.extras), type: recordType(schema) };
}
