import {
  isArrayValue,
  RecordValue,
  typeOfValue,
  type Coordinates,
  type RecordBatch,
  type Value,
} from '@headrace/records';
import { BatchEditor, childOf, elementsOf, RowRoot, type RecordPath, type Selected } from '@headrace/records/path';
import type { Answer } from './lookups.ts';

/** What to look up for one batch, and what to do with the answers. */
export interface Enrichment {
  /** Undefined where a record has no usable key. */
  readonly questions: readonly (Coordinates | undefined)[];
  apply(answers: readonly Answer[]): { readonly batch: RecordBatch; readonly matched: Uint8Array };
}

export interface EnrichmentPlan {
  readonly keys: readonly (readonly [name: string, path: RecordPath])[];
  readonly root: RecordPath | undefined;
  readonly result: RecordPath | undefined;
  /** The fields of a record that is found go into the record at `result`. */
  readonly spreads: boolean;
}

/** A record, or a record within it, that is looked up by itself. */
interface Subject {
  readonly row: number;
  readonly place: Selected;
}

function subjectsOf(batch: RecordBatch, root: RecordPath | undefined): Subject[] {
  const subjects: Subject[] = [];
  for (let row = 0; row < batch.length; row++) {
    if (root === undefined) subjects.push({ row, place: new RowRoot(batch, row) });
    for (const found of root?.selectIn(batch, row) ?? []) {
      for (const place of isArrayValue(found.value) ? elementsOf(found) : [found])
        if (place.value instanceof RecordValue) subjects.push({ row, place });
    }
  }
  return subjects;
}

const isFound = (answer: Answer): answer is NonNullable<Value> => answer !== undefined && answer !== null;

/** A record has matched if it has a subject, and all its questions were answered. */
function enrichment(
  batch: RecordBatch,
  subjects: readonly Subject[],
  asked: readonly Subject[],
  questions: Enrichment['questions'],
  insert: (editor: BatchEditor, subject: Subject, answer: NonNullable<Value>) => void,
): Enrichment {
  return {
    questions,
    apply(answers) {
      const editor = new BatchEditor(batch);
      const matched = new Uint8Array(batch.length);
      for (const { row } of subjects) matched[row] = 1;
      for (let index = 0; index < asked.length; index++) {
        const answer = answers[index];
        if (isFound(answer)) insert(editor, asked[index]!, answer);
        else matched[asked[index]!.row] = 0;
      }
      return { batch: editor.finish(), matched };
    },
  };
}

/** One question for each subject, with a value for each key; the answer goes to the result path. */
export function intoResultPath(batch: RecordBatch, { keys, root, result, spreads }: EnrichmentPlan): Enrichment {
  const subjects = subjectsOf(batch, root);
  const readers = keys.map(([, path]): ((subject: Subject) => Value) => {
    const vector = root ? undefined : path.vector(batch);
    if (vector) return ({ row }) => vector.at(row) ?? null;
    return ({ place }) => {
      const found = path.selectFrom(place).filter(({ value }) => value !== null);
      return found.length === 1 ? found[0]!.value : null;
    };
  });
  const questions = subjects.map((subject) => {
    const question: Record<string, Value> = {};
    for (let index = 0; index < keys.length; index++)
      if ((question[keys[index]![0]] = readers[index]!(subject)) === null) return undefined;
    return question;
  });
  return enrichment(batch, subjects, subjects, questions, (editor, { row, place }, answer) => {
    for (const target of result?.selectFrom(place) ?? []) {
      if (
        spreads &&
        answer instanceof RecordValue &&
        (target instanceof RowRoot || target.value instanceof RecordValue)
      ) {
        for (const [index, { name, type }] of answer.schema.fields.entries())
          editor.set(row, childOf(target, name), answer.at(index), type);
      } else {
        editor.set(row, target, answer, typeOfValue(answer));
      }
    }
  });
}

/** One question for each value that a path selects, which the answer replaces. */
export function inPlace(batch: RecordBatch, { keys, root }: EnrichmentPlan, keyName: string): Enrichment {
  const subjects = subjectsOf(batch, root);
  const asked: Subject[] = [];
  for (const subject of subjects) {
    for (const [, path] of keys) {
      const found = path.selectFrom(subject.place);
      const present = found.filter(({ value }) => value !== null);
      // Nothing but nulls is one question without an answer.
      for (const place of present.length > 0 ? present : found.slice(0, 1)) asked.push({ row: subject.row, place });
    }
  }
  const questions = asked.map(({ place }) => (place.value === null ? undefined : { [keyName]: place.value }));
  return enrichment(batch, subjects, asked, questions, (editor, { row, place }, answer) =>
    editor.set(row, place, answer, typeOfValue(answer)),
  );
}
