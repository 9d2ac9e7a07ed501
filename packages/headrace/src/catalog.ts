import { catalogOf, type Catalog } from '@headrace/engine';
import { entryFor, type ComponentEntry } from '@headrace/sdk';
import type { Host } from './host.ts';
import { stockBundles } from './stock.generated.ts';

export const stockComponents: readonly ComponentEntry[] = Object.values(stockBundles).flat();

export function catalogFor({ options }: Host): Catalog {
  return catalogOf([...(options.components ?? []).map(entryFor), ...stockComponents]);
}
