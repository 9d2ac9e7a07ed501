import { code, duration, integer, required, text } from '../fields/index.ts';
import { defineOperator, ownPart } from '../operator.ts';

export const javascript = defineOperator('processor', 'javascript', { script: code, scriptUrl: text }, (values) => ({
  ...ownPart('RunFunction', { Script: values.script, 'Script File': values.scriptUrl }),
  emits: true,
}));

export const countWindow = defineOperator(
  'processor',
  'tumbling-count-window',
  { count: required(integer(1)), duration },
  (values) => ownPart('WindowElements', { Count: values.count, Duration: values.duration }),
);

export const timeWindow = defineOperator(
  'processor',
  'tumbling-time-window',
  { duration: required(duration), count: integer(1) },
  (values) => ownPart('WindowElements', { Count: values.count, Duration: values.duration }),
);
