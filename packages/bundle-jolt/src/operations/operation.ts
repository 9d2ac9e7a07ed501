import type { JsonValue } from '@headrace/expression/json';

/** It may change its input, and its result may share parts with it. */
export type Operation = (input: JsonValue) => JsonValue;
