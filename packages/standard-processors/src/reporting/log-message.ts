import { isBlank } from '@headrace/java-compat';
import { defineProcessor, LOG_LEVELS, property } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.LogMessage',
  summary: 'Logs a message for each FlowFile.',
  properties: {
    level: property.oneOf('Log Level', LOG_LEVELS, {
      description: 'The level of the message.',
      formerly: 'log-level',
      default: 'info',
      expressions: 'flowfile',
    }),
    prefix: property.text('Log Prefix', {
      description: 'Put directly before the message.',
      formerly: ['log-prefix', 'Log prefix'],
      expressions: 'flowfile',
    }),
    message: property.text('Log Message', {
      description: 'What to log.',
      formerly: ['log-message', 'Log message'],
      expressions: 'flowfile',
    }),
  },
  relationships: ['success'],
  create:
    ({ level, prefix, message }, { log }) =>
    (flowFile, to) => {
      const chosen = level(flowFile);
      if (log.isEnabled(chosen)) {
        const start = prefix?.(flowFile) ?? '';
        log[chosen]((isBlank(start) ? '' : start) + (message?.(flowFile) ?? ''));
      }
      to.success(flowFile);
    },
});
