import { civilDate, dayMillis, epochDayOf } from './calendar.ts';
import { offsetId, type TimeZone } from './time-zone.ts';
import { namesOfRegion, tableRows } from './regions.ts';
import { zonesOfNames } from './zone-table.ts';

/** What the pattern letter `z` prints. */
export function zoneName(zone: TimeZone, epochMillis: number, full: boolean): string {
  if (zone.id === 'UTC' && !full) return 'UTC';
  const names = namesOfRegion().get(zone.id);
  if (!names) return zone.id;
  const { year } = civilDate(Math.floor(epochMillis / dayMillis));
  const offsetIn = (month: number): number => zone.offsetAt(epochDayOf(year, month, 1) * dayMillis);
  const offset = zone.offsetAt(epochMillis);
  const daylight = offset > Math.max(Math.min(offsetIn(1), offsetIn(7)), Math.min(offsetIn(7), offsetIn(12)));
  return names[(full ? 2 : 0) + (daylight ? 1 : 0)] || `GMT${offset === 0 ? '' : offsetId(offset)}`;
}

/** The texts that are read as a zone, with its ID: every ID, and the short or the full names. */
export function zoneTexts(names: 'none' | 'short' | 'full'): [text: string, id: string][] {
  const texts = [...namesOfRegion().keys()].map((id): [string, string] => [id, id]);
  if (names === 'none') return texts;
  for (const [id, ...all] of tableRows(zonesOfNames)) {
    for (const name of all) if (name.includes(' ') === (names === 'full')) texts.push([name, id!]);
  }
  return texts;
}
