import { runChain, type ChainRun, type ChainStep } from '@headrace/testing';

export const POOL = { 'Database Connection Pooling Service': 'pool' };

export const step = (
  type: string,
  properties: Record<string, string> = {},
  rest: Partial<ChainStep> = {},
): ChainStep => ({
  type,
  properties: { ...(/^(PutSQL|ConvertJSON)/.test(type) ? { 'JDBC Connection Pool': 'pool' } : POOL), ...properties },
  ...rest,
});

export const put = (table: string, type = 'INSERT', properties = {}, rest: Partial<ChainStep> = {}) =>
  step(
    'PutDatabaseRecord',
    { 'Record Reader': 'readJson', 'Table Name': table, 'Statement Type': type, ...properties },
    rest,
  );

export const query = (sql: string, properties = {}, rest: Partial<ChainStep> = {}) =>
  step('ExecuteSQLRecord', { 'SQL Query': sql, 'Record Writer': 'json', ...properties }, rest);

/** Runs flows against one database. */
export function harness(url: () => string) {
  const services = (): NonNullable<ChainRun['services']> => ({
    pool: { type: 'DBCPConnectionPool', properties: { 'Database Connection URL': url() } },
    json: { type: 'JsonRecordSetWriter' },
    readJson: { type: 'JsonTreeReader' },
    readCsv: { type: 'CSVReader' },
  });
  const run = (chain: ChainRun) => runChain({ ...chain, services: { ...services(), ...chain.services } });
  return {
    services,
    run,
    async execute(...statements: string[]) {
      await run({ steps: [step('PutSQL', { 'Rollback On Failure': 'true' })], inputs: statements });
    },
    /** The values of each row. */
    async rows(sql: string) {
      const { ports } = await run({ steps: [query(sql)], source: true });
      return (JSON.parse(ports['1.success']![0]!.content) as object[]).map((row) => Object.values(row) as unknown[]);
    },
  };
}
