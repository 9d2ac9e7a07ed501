import type { RecordBatch } from '../batch/record-batch.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from '../values/value.ts';
import { BatchEditor } from './editor.ts';
import { changeField, nameTaken } from './field-change.ts';
import type { RecordPath } from './record-path.ts';
import { childOf, routeTo, schemaOf, type Selected } from './selected.ts';
import { readsValues, specimenOf } from './specimen.ts';

/** A field's new name, or undefined to remove it. */
type Naming = (field: Selected, row: number) => string | undefined;

interface Hit {
  readonly row: number;
  readonly place: Selected;
  readonly newName: string | undefined;
}

/** Removes fields, and elements of arrays and maps. A field leaves the schema unless some record keeps its value. */
export const removeFields = (batch: RecordBatch, path: RecordPath): RecordBatch =>
  reshape(batch, path, () => undefined, false);

/** `readsData` says that the new name depends on more than the field's name and type. */
export const renameFields = (
  batch: RecordBatch,
  path: RecordPath,
  naming: (field: Selected, row: number) => string,
  readsData: boolean,
): RecordBatch => reshape(batch, path, naming, readsData);

function reshape(batch: RecordBatch, path: RecordPath, naming: Naming, readsData: boolean): RecordBatch {
  if (path.fieldNames?.length === 1 && !readsData)
    return changeField(batch, path.fieldNames, naming(path.selectIn(batch, 0)[0]!, 0));
  const specimen = readsData || readsValues(path.syntax) ? null : specimenOf(batch.schema);
  const sample = specimen ?? batch;
  const { fields, elements } = findHits(sample, path, naming);
  if (specimen && elements.length > 0) return reshape(batch, path, naming, true);

  const editor = new BatchEditor(batch);
  editElements(editor, elements);
  const everywhere: [names: string[], newName: string | undefined][] = [];
  for (const [route, hits] of fields) {
    const names = JSON.parse(route) as string[];
    const { newName } = hits[0]!;
    const present = hits.filter(({ place }) => place.value !== null);
    if (hits.every((hit) => hit.newName === newName) && present.length >= countValues(sample, names))
      everywhere.push([names, newName]);
    else for (const hit of present) editField(editor, hit);
  }
  // The deepest go first, while the names above them still hold.
  everywhere.sort(([left], [right]) => right.length - left.length);
  return everywhere.reduce((result, [names, newName]) => changeField(result, names, newName), editor.finish());
}

/** The fields are grouped by the names that lead to them, as JSON. */
function findHits(
  batch: RecordBatch,
  path: RecordPath,
  naming: Naming,
): { fields: Map<string, Hit[]>; elements: Hit[] } {
  const fields = new Map<string, Hit[]>();
  const elements: Hit[] = [];
  for (let row = 0; row < batch.length; row++) {
    const seen = new Set<string>();
    for (const place of path.selectIn(batch, row)) {
      if (place.parent === undefined) throw new Error(`The RecordPath ${path.text} selects no field of the record.`);
      const route = routeTo(place);
      if (seen.size === seen.add(JSON.stringify(route.map(({ name, key }) => key ?? name))).size) continue;
      const hit = { row, place, newName: naming(place, row) };
      if (place.key !== undefined) {
        elements.push(hit);
        continue;
      }
      const names = JSON.stringify(route.flatMap(({ name, key }) => (key === undefined ? [name] : [])));
      if (fields.has(names)) fields.get(names)!.push(hit);
      else fields.set(names, [hit]);
    }
  }
  return { fields, elements };
}

function editField(editor: BatchEditor, { row, place, newName }: Hit): void {
  if (newName === place.name) return;
  editor.set(row, place, null, place.type);
  if (newName === undefined) return;
  if (schemaOf(place.parent!)?.field(newName)) throw nameTaken(place.name, newName);
  editor.set(row, childOf(place.parent!, newName), place.value, place.type);
}

function editElements(editor: BatchEditor, hits: readonly Hit[]): void {
  const containers = new Map<Selected, { row: number; keys: Set<number | string> }>();
  for (const { row, place, newName } of hits) {
    if (newName !== undefined) throw new Error(`Only a field can be renamed, not an element of "${place.name}".`);
    const container = place.parent!;
    if (!containers.has(container)) containers.set(container, { row, keys: new Set() });
    containers.get(container)!.keys.add(place.key!);
  }
  for (const [container, { row, keys }] of containers) editor.removeFrom(row, container, keys);
}

function countValues(batch: RecordBatch, names: readonly string[]): number {
  const count = (value: Value, depth: number): number => {
    if (value === null) return 0;
    if (depth === names.length) return 1;
    if (value instanceof RecordValue) return count(value.get(names[depth]!), depth + 1);
    return isArrayValue(value) || isMapValue(value) ? sum([...value.values()], depth) : 0;
  };
  const sum = (values: readonly Value[], depth: number): number =>
    values.reduce<number>((total, value) => total + count(value, depth), 0);
  return sum(batch.column(names[0]!)?.values() ?? [], 1);
}
