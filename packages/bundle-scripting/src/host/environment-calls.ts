import type { Subject, Template } from '@headrace/expression';
import { LOG_LEVELS, parseDataSize, parseDuration, type Transaction } from '@headrace/sdk';
import type { SqlValue } from '@headrace/sdk/pool';
import type { ScriptEnvironment, Texts } from '../scripts/environment.ts';
import { ScriptService } from '../scripts/services.ts';
import type { Calls } from './script-host.ts';
import { fromWire, toWire } from './wire-values.ts';

const subjectOf = (attributes: Texts, size?: number): Subject => ({
  attribute: (name) => (Object.hasOwn(attributes, name) ? attributes[name] : undefined),
  attributeNames: () => Object.keys(attributes),
  size,
});

/** What every host is told when it starts. */
export function describeEnvironment({ context, properties }: ScriptEnvironment): object {
  return {
    id: context.id,
    name: context.name,
    logLevels: LOG_LEVELS.filter((level) => context.log.isEnabled(level)),
    properties: [...properties].map(([name, { source, constant }]) => [name, source, constant ?? null]),
    services: context.services.map(({ id, name }) => [id, name]),
  };
}

/** What property values need. */
export const textCalls = (compile: (text: string) => Template): Calls => ({
  evaluate: (_, text: string, attributes: Texts, size: number | null) =>
    compile(text).evaluate(subjectOf(attributes, size ?? undefined)),
  duration: (_, text: string) => parseDuration(text),
  dataSize: (_, text: string) => parseDataSize(text),
});

export function environmentCalls(environment: ScriptEnvironment, transaction: () => Transaction): Calls {
  const service = (id: string): ScriptService => new ScriptService(environment.service(id), transaction);
  return {
    ...textCalls(environment.compile),
    getState: (_, scope: string) => environment.getState(scope),
    setState: (_, scope: string, values: Texts) => environment.setState(scope, values),
    cacheGet: (_, id: string, key: string) => service(id).get(key),
    cachePut: (bytes, id: string, key: string) => service(id).put(key, bytes),
    cacheRemove: (_, id: string, key: string) => service(id).remove(key),
    lookup: async (_, id: string, coordinates: [string, unknown][]) =>
      toWire(await service(id).lookup(Object.fromEntries(coordinates.map(([key, value]) => [key, fromWire(value)])))),
    async sql(_, id: string, sql: string, parameters: unknown[]) {
      const { columns, rows, updateCount } = await service(id).execute(sql, parameters.map(fromWire) as SqlValue[]);
      return { columns: columns.map(({ name }) => name), rows: toWire(rows), updateCount };
    },
  };
}
