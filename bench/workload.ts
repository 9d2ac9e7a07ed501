import type { Chain, ChainComponent, ChainStep } from '@headrace/testing';

/** A server that a workload runs against. */
export interface Fixture {
  readonly parameters?: Readonly<Record<string, string>>;
  /** Before each run. */
  reset?(): Promise<void> | void;
  /** What the run has written there. Without it, the lines of the files in `#{out}` are compared. */
  digest?(): Promise<string> | string;
  stop(): Promise<void> | void;
}

/** An ordinary NiFi flow that reads the folder `#{in}` and writes to the folder `#{out}`. Each file in workloads/ exports some. */
export interface Workload extends Pick<Chain, 'steps' | 'services'> {
  /** How many times as fast as warm NiFi it must be. */
  readonly target: number;
  /** Sets our process against NiFi's whole process, not against a warm trigger. */
  readonly cold?: boolean;
  readonly count: number;
  /** The content of one file, or of several. */
  input?(count: number, seed: number): string | Buffer | (string | Buffer)[] | Promise<string | Buffer>;
  /** How many triggers NiFi needs for it, if not one. */
  triggers?(count: number): number;
  setUp?(count: number, seed: number): Promise<Fixture>;
  /** Makes an output file comparable, where equal data need not be equal bytes. */
  normalize?(bytes: Buffer): string | Promise<string>;
}

export const getFile: ChainStep = {
  type: 'GetFile',
  properties: { 'Input Directory': '#{in}', 'Polling Interval': '0 sec' },
  options: { yieldDuration: '0 sec' },
  next: 'success',
};

export const putFile: ChainStep = {
  type: 'PutFile',
  properties: { Directory: '#{out}', 'Conflict Resolution Strategy': 'replace' },
  drop: ['success'],
};

export const splitLines: ChainStep = {
  type: 'SplitText',
  properties: { 'Line Split Count': '1' },
  next: 'splits',
  drop: ['original'],
};

export const uniqueName: ChainStep = {
  type: 'UpdateAttribute',
  properties: { filename: '${UUID()}' },
  next: 'success',
};

/** Merges FlowFiles into files of 10,000 lines, and writes them. */
export const writeLines: readonly ChainStep[] = [
  {
    type: 'MergeContent',
    properties: { 'Maximum Number of Entries': '10000', 'Delimiter Strategy': 'Text', Demarcator: '\n' },
    next: 'merged',
    drop: ['original'],
  },
  uniqueName,
  putFile,
];

export const records = (reader: string, writer: string): Record<string, string> => ({
  'Record Reader': reader,
  'Record Writer': writer,
});

export const jsonLines: ChainComponent = {
  type: 'JsonRecordSetWriter',
  properties: { 'Output Grouping': 'output-oneline' },
};

const orderFields = {
  id: 'long',
  customer: 'string',
  email: 'string',
  country: 'string',
  quantity: 'int',
  price: 'double',
  paid: 'boolean',
  placed: 'string',
  note: 'string',
};

export const orderSchema: Readonly<Record<string, string>> = {
  'Schema Access Strategy': 'schema-text-property',
  'Schema Text': JSON.stringify({
    type: 'record',
    name: 'order',
    fields: Object.entries(orderFields).map(([name, type]) => ({ name, type })),
  }),
};

export const step = (
  type: string,
  properties: Record<string, string> = {},
  next = 'success',
  drop: readonly string[] = [],
): ChainStep => ({ type, properties, next, drop });
