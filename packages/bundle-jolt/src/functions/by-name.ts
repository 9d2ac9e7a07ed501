import { ambient } from '@headrace/expression';
import type { JoltFunction } from './calling.ts';
import { collectionFunctions } from './collections.ts';
import { dateFunctions } from './dates.ts';
import { numberFunctions } from './numbers.ts';
import { textFunctions } from './text.ts';

export const FUNCTIONS: ReadonlyMap<string, JoltFunction> = new Map(
  Object.entries<JoltFunction>({
    ...textFunctions,
    ...numberFunctions,
    ...collectionFunctions,
    ...dateFunctions,
    noop: () => undefined,
    isPresent: ([value]) => value,
    notNull: ([value]) => value ?? undefined,
    isNull: ([value]) => (value === null ? null : undefined),
    uuid: () => ambient.uuid(),
  }),
);
