import { runChain, type ChainComponent, type ChainResult, type ChainRun, type ChainStep } from '@headrace/testing';

type Properties = Record<string, string>;

export const schemaOf = (fields: Record<string, unknown>): Properties => ({
  'Schema Access Strategy': 'schema-text-property',
  'Schema Text': JSON.stringify({
    type: 'record',
    name: 'row',
    fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
  }),
});

export const step = (type: string, properties: Properties = {}, rest: Partial<ChainStep> = {}): ChainStep => ({
  type,
  properties: { 'Record Reader': 'reader', 'Record Writer': 'writer', ...properties },
  ...rest,
});

export interface RecordsResult extends ChainResult {
  /** The records of each FlowFile at a port, parsed. */
  at(port: string): unknown[];
  /** Why the first FlowFile that failed did. */
  readonly failure: string | undefined;
}

/** Runs steps that read and write JSON, unless `services` says otherwise. An input that is not text is made JSON. */
export async function runRecords(
  steps: ChainStep | ChainStep[],
  inputs: unknown[],
  services: Record<string, ChainComponent> = {},
  options: Partial<ChainRun> = {},
): Promise<RecordsResult> {
  const result = await runChain({
    steps: [steps].flat(),
    services: { reader: { type: 'JsonTreeReader' }, writer: { type: 'JsonRecordSetWriter' }, ...services },
    inputs: inputs.map((input) => (typeof input === 'string' ? input : JSON.stringify(input))),
    ...options,
  });
  const failed = Object.entries(result.ports).find(([port]) => port.endsWith('.failure'))?.[1][0];
  return {
    ...result,
    at: (port) => (result.ports[port] ?? []).map(({ content }) => JSON.parse(content) as unknown),
    failure: failed?.attributes['headrace.failure'],
  };
}

/** Enough records to fill many batches. */
export const many = <T>(make: (index: number) => T, length = 20_000): T[] =>
  Array.from({ length }, (_, index) => make(index));
