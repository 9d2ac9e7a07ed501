// Seeded input for the workloads. Each generator returns the text of one file.

export interface Random {
  below(limit: number): number;
  pick<T>(list: readonly T[]): T;
  word(): string;
  time(): Date;
}

const SYLLABLES = ['ka', 'lo', 'mi', 'ren', 'tor', 'vé', 'su', 'dan', 'pe', 'zu'];

export function randomSource(seed: number): Random {
  let state = seed;
  const next = (): number => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) / 2 ** 24;
  const below = (limit: number): number => Math.floor(next() * limit);
  const pick = <T>(list: readonly T[]): T => list[below(list.length)]!;
  const word = (): string => Array.from({ length: 2 + below(3) }, () => pick(SYLLABLES)).join('');
  return { below, pick, word, time: () => new Date(1.7e12 + below(1e7) * 3000) };
}

export const lines = (count: number, line: (index: number) => string): string =>
  `${Array.from({ length: count }, (_, index) => line(index)).join('\n')}\n`;

export function order({ below, pick, word, time }: Random, index: number): Record<string, string | number | boolean> {
  return {
    id: index + 1,
    customer: `${word()} ${word()}`,
    email: `${word()}${below(1000)}@example.org`,
    country: pick(['de', 'fr', 'us', 'jp', 'br', 'in']),
    quantity: 1 + below(20),
    price: below(500) + pick([0.25, 0.5, 0.75]),
    paid: below(4) > 0,
    placed: time().toISOString().slice(0, 19).replace('T', ' '),
    note: pick(['none', 'gift', 'leave at door, ring twice', 'the "blue" one']),
  };
}

export function ordersCsv(count: number, seed: number): string {
  const random = randomSource(seed);
  const cell = (text: string): string => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const rows = lines(count, (index) => Object.values(order(random, index)).map(String).map(cell).join(','));
  return `id,customer,email,country,quantity,price,paid,placed,note\n${rows}`;
}

export function ordersJson(count: number, seed: number): string {
  const random = randomSource(seed);
  return lines(count, (index) => JSON.stringify(order(random, index)));
}

export function events(count: number, seed: number): string {
  const { below, pick, word, time } = randomSource(seed);
  return lines(count, (index) =>
    JSON.stringify({
      id: index + 1,
      type: pick(['view', 'view', 'click', 'purchase', 'heartbeat']),
      time: time().getTime(),
      user: { id: below(100000), name: word(), plan: pick(['free', 'pro']) },
      items: Array.from({ length: 1 + below(3) }, () => ({ sku: `sku-${below(5000)}`, count: 1 + below(5) })),
    }),
  );
}

export function accessLog(count: number, seed: number): string {
  const { below, pick, word, time } = randomSource(seed);
  return lines(count, () => {
    const [, day, month, year, clock] = time().toUTCString().split(' ');
    const request = `${pick(['GET', 'GET', 'POST'])} /${word()}/${below(10000)} HTTP/1.1`;
    const outcome = `${pick([200, 200, 200, 304, 404, 500])} ${below(50000)}`;
    return `192.0.2.${below(255)} - - [${day}/${month}/${year}:${clock} +0000] "${request}" ${outcome} "-" "agent/${below(9)}.0"`;
  });
}

/** A document a line, with attributes and repeated elements. */
export function orderDocuments(count: number, seed: number): string {
  const random = randomSource(seed);
  return lines(count, (index) => {
    const { id, paid, country, customer, quantity, price } = order(random, index);
    const items = `<line sku="a${index}"><qty>${quantity}</qty></line><line sku="b"><qty>2</qty></line>`;
    return `<order id="${id}" paid="${paid}"><customer country="${country}">${customer}</customer><lines>${items}</lines><price>${price}</price></order>`;
  });
}
