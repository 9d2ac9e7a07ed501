import { arithmeticMethods } from './arithmetic.ts';
import { dateMethods } from './dates.ts';
import type { Methods } from './define.ts';
import { digestMethods } from './digests.ts';
import { escapeMethods } from './escapes.ts';
import { jsonMethods } from './json.ts';
import { listMethods } from './lists.ts';
import { logicMethods } from './logic.ts';
import { textMethods } from './text.ts';

export const methods: Methods = {
  ...logicMethods,
  ...textMethods,
  ...listMethods,
  ...escapeMethods,
  ...digestMethods,
  ...arithmeticMethods,
  ...dateMethods,
  ...jsonMethods,
};
