// pnpm script bench/report.ts RESULTS.jsonl
// Puts the output of `pnpm bench --json` into the table and the chart of docs/benchmarks.md.
import { readFileSync, writeFileSync } from 'node:fs';

interface Result {
  readonly name: string;
  readonly target: number;
  readonly ratio: number;
  readonly same: boolean;
  readonly headrace: { readonly seconds: number; readonly megabytes: number };
  readonly nifi: { readonly seconds: number };
}

const [ROW, LABELS, BARS, TOP] = [18, 170, 520, 44];
const TICKS = [1, 2, 5, 10, 20, 50];

const lines = readFileSync(process.argv[2]!, 'utf8').trim().split('\n');
const latest = new Map(lines.map((line) => JSON.parse(line) as Result).map((result) => [result.name, result]));
const results = [...latest.values()].sort((a, b) => b.ratio - a.ratio);
const unequal = results.filter(({ same }) => !same).map(({ name }) => name);
if (unequal.length > 0) throw new Error(`The outputs were not compared, or differ: ${unequal.join(', ')}.`);

/** Rounded down, so that no miss reads as a hit. */
const times = (ratio: number): string => `${(Math.floor(ratio * 10) / 10).toFixed(1)}x`;

function table(): string {
  const rows = results.map(({ name, target, ratio, headrace, nifi }) => [
    `\`${name}\``,
    nifi.seconds.toFixed(2),
    headrace.seconds.toFixed(2),
    headrace.megabytes.toFixed(0),
    times(ratio),
    ratio < target ? `${target}x, **missed**` : `${target}x`,
  ]);
  const heading = ['Workload', 'NiFi, s', 'Headrace, s', 'Headrace, MB', 'Ratio', 'Target'];
  return [heading, ['---', ...Array<string>(5).fill('--:')], ...rows]
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('');
}

function chart(): string {
  const [least, most] = [Math.min(results.at(-1)!.ratio / 1.2, 1), results[0]!.ratio];
  const x = (ratio: number): number => Math.round(LABELS + (BARS * Math.log(ratio / least)) / Math.log(most / least));
  const [width, height] = [LABELS + BARS + 60, TOP + results.length * ROW + 10];
  const ticks = TICKS.filter((tick) => tick <= most).map(
    (tick) =>
      `<path d="M${x(tick)} ${TOP - 4}V${height - 8}" stroke="#ccd"/><text x="${x(tick)}" y="${TOP - 8}" text-anchor="middle">${tick}x</text>`,
  );
  const bars = results.map(({ name, ratio, target }, index) => {
    const y = TOP + index * ROW;
    return (
      `<text x="${LABELS - 8}" y="${y + 12}" text-anchor="end">${name}</text>` +
      `<rect x="${LABELS}" y="${y + 2}" width="${x(ratio) - LABELS}" height="${ROW - 5}" fill="${ratio < target ? '#c77d11' : '#0b7a85'}"/>` +
      `<text x="${x(ratio) + 5}" y="${y + 12}">${times(ratio)}</text>`
    );
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#223">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="${LABELS}" y="16" font-weight="bold">Times as fast as NiFi Stateless (log scale; amber is below its target)</text>`,
    ...ticks,
    ...bars,
    '</svg>\n',
  ].join('\n');
}

const page = new URL('../docs/benchmarks.md', import.meta.url);
writeFileSync(page, readFileSync(page, 'utf8').replace(/^\| Workload \| NiFi.*\n(\|.*\n)*/m, table));
writeFileSync(new URL('images/benchmarks.svg', page), chart());
