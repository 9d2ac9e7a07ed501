// Some processors that read would leave a mark even in a transaction that never commits. These changes prevent that.
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Configured } from '@headrace/engine';
import { simpleName, type FlowFile } from '@headrace/sdk';
import type { SqlDialectName } from '@headrace/sdk/pool';
import { isPlainRead } from './plain-read.ts';

type PerFlowFile<T> = ((flowFile?: FlowFile) => T) | undefined;

const keyOf = ({ definition }: Configured, name: string): string | undefined =>
  Object.entries(definition?.properties ?? {}).find(([, property]) => property.name === name)?.[0];

const valueOf = <T>(component: Configured, name: string): T | undefined =>
  component.values[keyOf(component, name) ?? ''] as T | undefined;

function setValue(component: Configured, name: string, value: unknown): void {
  const key = keyOf(component, name);
  if (key === undefined)
    throw new Error(`A dry run must change "${name}" of "${component.label}", which has no such property.`);
  component.values[key] = value;
}

/** Each holds for no longer than one transaction or one file handle, so that a pooling proxy hands it to nobody else. */
const READ_ONLY: Partial<Record<SqlDialectName, string>> = {
  mysql: 'SET TRANSACTION READ ONLY',
  sqlite: 'PRAGMA query_only = ON',
};

/** Changes the settings of a processor or service that runs. Returns what the user should know of that. */
export function makeHarmless(component: Configured): string | undefined {
  if (!component.isComplete) return undefined;
  const url = valueOf<{ dialect: SqlDialectName; database: string; options: ReadonlyMap<string, string> }>(
    component,
    'Database Connection URL',
  );
  if (url?.dialect && READ_ONLY[url.dialect]) setValue(component, 'Validation Query', READ_ONLY[url.dialect]);
  if (url?.dialect === 'sqlite' && url.database !== ':memory:') {
    // Opening it in any other way would create a missing file.
    const options = [...url.options].filter(([name]) => name !== 'journal_mode');
    setValue(component, 'Database Connection URL', { ...url, options: new Map([...options, ['mode', 'ro']]) });
  }
  if (keyOf(component, 'Completion Strategy')) {
    // The folder to move to would be made at once.
    setValue(component, 'Completion Strategy', 'None');
    if (keyOf(component, 'Move Destination Directory')) setValue(component, 'Move Destination Directory', undefined);
  }
  if (simpleName(component.definition!.type) !== 'ConsumeKafka') return undefined;
  setValue(component, 'Group ID', `${valueOf<string>(component, 'Group ID')}-dry-run-${randomUUID().slice(0, 8)}`);
  setValue(component, 'Commit Offsets', false);
  setValue(component, 'auto.offset.reset', 'earliest');
  return 'read from the oldest message in a group of its own, as joining the real group would take partitions from its members';
}

/** A cache server locks and repairs its files, so it gets a copy of them within `scratch`. */
export function copyPersistentCache(service: Configured, scratch: string): void {
  const directory = valueOf<string>(service, 'Persistence Directory');
  if (!directory) return;
  const copy = join(scratch, `cache-${valueOf<number>(service, 'Port')}`);
  if (existsSync(directory))
    cpSync(directory, copy, {
      recursive: true,
      dereference: true,
      filter: (path) => !basename(path).startsWith('lock') || path === directory,
    });
  setValue(service, 'Persistence Directory', copy);
}

/** For a processor that runs any SQL: whether it would only read for a FlowFile. PostgreSQL is also told to refuse writes. */
export function sqlGuardFor(processor: Configured): ((flowFile?: FlowFile) => boolean) | undefined {
  if (!processor.isComplete || !keyOf(processor, 'SQL Pre-Query')) return undefined;
  const query = valueOf<PerFlowFile<string>>(processor, 'SQL Query');
  const [before, after] = ['SQL Pre-Query', 'SQL Post-Query'].map((name) =>
    valueOf<PerFlowFile<string[]>>(processor, name),
  );
  const dialects = [...processor.uses, ...processor.uses.flatMap(({ uses }) => uses)].flatMap(
    (pool) => valueOf<{ dialect: SqlDialectName }>(pool, 'Database Connection URL')?.dialect ?? [],
  );
  if (dialects.every((dialect) => dialect === 'postgresql')) {
    setValue(processor, 'SQL Pre-Query', (flowFile?: FlowFile) => [
      'SET TRANSACTION READ ONLY',
      ...(before?.(flowFile) ?? []),
    ]);
  }
  setValue(processor, 'Set Auto Commit', false);
  return (flowFile) => {
    try {
      const main = query ? query(flowFile) : flowFile!.content.text().replace(/^\ufeff/, '');
      return [...(before?.(flowFile) ?? []), main, ...(after?.(flowFile) ?? [])].every(isPlainRead);
    } catch {
      return false;
    }
  };
}
