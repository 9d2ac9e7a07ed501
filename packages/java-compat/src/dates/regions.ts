import { namesOfZones } from './zone-table.ts';

export function tableRows(table: string): string[][] {
  return table
    .trimEnd()
    .split('\n')
    .map((row) => row.split('|'));
}

let regions: ReadonlyMap<string, readonly string[]> | undefined;

/** Each region that Java knows, with its short standard and daylight names, then its full ones. */
export function namesOfRegion(): ReadonlyMap<string, readonly string[]> {
  return (regions ??= new Map(tableRows(namesOfZones).flatMap((row) => row[4]!.split(' ').map((id) => [id, row]))));
}
