import { expect, test } from 'vitest';
import { runRecords } from '../../test/runs.ts';

const put = { type: 'PutRecord', properties: { 'Record Reader': 'reader', 'Record Destination Service': 'sinks' } };
const services = {
  log: { type: 'LoggingRecordSink', properties: { 'Record Writer': 'writer', 'Log Level': 'WARN' } },
  sinks: { type: 'RecordSinkServiceLookup', properties: { audit: 'log' } },
};
const to = (name: string) => ({ attributes: { 'record.sink.name': name } });

test('each record reaches the sink that the attribute names', async () => {
  const { logs, ports } = await runRecords(put, [[{ a: 1 }, { a: 2 }]], services, to('audit'));
  expect(logs.filter(({ level }) => level === 'warn').map(({ message }) => message)).toEqual(['{"a":1}', '{"a":2}']);
  expect(Object.keys(ports)).toEqual(['1.success']);
});

test('an unknown sink fails, with the names to choose from', async () => {
  expect((await runRecords(put, [{ a: 1 }], services, to('other'))).failure).toContain('choose from are: audit');
});
