import { runChain, type ChainComponent, type ChainResult } from '@headrace/testing';

type Services = Record<string, ChainComponent>;

export const JSON_SERVICES: Services = { reader: { type: 'JsonTreeReader' }, writer: { type: 'JsonRecordSetWriter' } };
export const READ_AND_WRITE = { 'Record Reader': 'reader', 'Record Writer': 'writer' };

/** Runs QueryRecord with JSON in and out, unless `services` says otherwise. An input that is not text is made JSON. */
export const runQueries = (
  queries: Record<string, string>,
  input: unknown,
  services?: Services,
): Promise<ChainResult> =>
  runChain({
    steps: [{ type: 'QueryRecord', properties: { ...READ_AND_WRITE, ...queries } }],
    services: { ...JSON_SERVICES, ...services },
    inputs: [typeof input === 'string' ? input : JSON.stringify(input)],
  });

/** The content of the result, or the cause of the failure. */
export async function answer(sql: string, input: unknown, services?: Services): Promise<string> {
  const { ports } = await runQueries({ out: sql }, input, services);
  return ports['1.out']?.[0]?.content ?? ports['1.failure']![0]!.attributes['headrace.failure']!;
}

export const valuesOf = (content: string): unknown[][] =>
  (JSON.parse(content) as object[]).map((record) => Object.values(record));

/** Enough records to fill many batches. */
export const many = <T>(make: (index: number) => T): T[] => Array.from({ length: 20_000 }, (_, index) => make(index));
