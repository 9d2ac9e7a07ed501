import { arithmeticMethods } from './arithmetic.ts';
import type { Methods } from './define.ts';
import { listMethods } from './lists.ts';
import { logicMethods } from './logic.ts';
import { textMethods } from './text.ts';

export const methods: Methods = { ...logicMethods, ...textMethods, ...listMethods, ...arithmeticMethods };
