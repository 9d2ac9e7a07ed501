import { isBlank } from '@headrace/java-compat';
import { runTask, settled, StringLookupService, valueText, type Task } from '@headrace/records';
import { defineProcessor, property, type FlowFile, type Routes } from '@headrace/sdk';
import { onlyKey } from './keys.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.LookupAttribute',
  summary: 'Sets attributes to what a lookup service has for some keys.',
  properties: {
    service: property.service('Lookup Service', StringLookupService, {
      description: 'Where the keys are looked up.',
      formerly: 'lookup-service',
      required: true,
    }),
    includeEmpty: property.boolean('Include Empty Values', {
      description: 'Whether a blank value and a missing one, which is written as `null`, count as matches.',
      formerly: 'include-empty-values',
      default: 'true',
    }),
  },
  dynamic: property.text('Attribute name', { description: 'The key to look up.', expressions: 'flowfile' }),
  relationships: ['matched', 'unmatched', 'failure'],
  validate({ dynamic }, validation) {
    if (dynamic.size === 0) validation.error('Add at least one property: an attribute name, and the key to look up.');
  },
  create({ service, includeEmpty, dynamic }, context) {
    const keyName = onlyKey(service, 'LookupAttribute');

    function* lookUp(flowFile: FlowFile, to: Routes<'matched' | 'unmatched' | 'failure'>): Task {
      const scope = { flowFile, transaction: context.transaction };
      const names: string[] = [];
      const values: string[] = [];
      try {
        for (const [name, key] of dynamic) {
          const answer = (yield* settled(service.lookup({ [keyName]: key(flowFile) }, scope))) ?? null;
          const text = valueText(answer);
          if (!includeEmpty && (answer === null || isBlank(text))) continue;
          names.push(name);
          values.push(isBlank(text) ? '' : text);
        }
      } catch (error) {
        return to.failure(flowFile, error);
      }
      if (names.length > 0) to.matched(flowFile.withValues(names, values));
      else to.unmatched(flowFile);
    }
    return (flowFile, to) => runTask(lookUp(flowFile, to));
  },
});
