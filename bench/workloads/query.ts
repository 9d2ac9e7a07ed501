import { lines, randomSource } from '../data.ts';
import { getFile, jsonLines, putFile, records, type Workload } from '../workload.ts';

const MEASURES = 36;

/** Forty columns, of which the query reads four. */
function wideCsv(count: number, seed: number): string {
  const { below, pick, word } = randomSource(seed);
  const measures = <T>(make: (index: number) => T): T[] => Array.from({ length: MEASURES }, (_, index) => make(index));
  const rows = lines(count, (index) =>
    [
      index + 1,
      pick(['de', 'fr', 'us', 'jp', 'br', 'in']),
      `shop-${below(200)}`,
      word(),
      ...measures(() => below(1000)),
    ].join(),
  );
  return `id,country,shop,customer,${measures((index) => `m${index}`).join()}\n${rows}`;
}

export const workloads: Record<string, Workload> = {
  'group-wide-csv': {
    target: 2,
    count: 300_000,
    input: wideCsv,
    services: { wide: { type: 'CSVReader' }, json: jsonLines },
    steps: [
      getFile,
      {
        type: 'QueryRecord',
        properties: {
          ...records('wide', 'json'),
          totals:
            'SELECT country, shop, COUNT(*) AS orders, SUM(m3) AS total, MAX(m30) AS peak FROM FLOWFILE GROUP BY country, shop ORDER BY country, shop',
        },
        next: 'totals',
        drop: ['original'],
      },
      putFile,
    ],
  },
};
