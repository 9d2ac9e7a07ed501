import { isBlank, javaTrim, parseInteger } from '@headrace/java-compat';
import { defineProcessor, property, type FlowFile } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.RetryFlowFile',
  summary: 'Counts how often a FlowFile has come by, and sends it to `retry` until it has had its share.',
  properties: {
    counter: property.text('Retry Attribute', {
      description: 'The attribute that holds the count.',
      formerly: 'retry-attribute',
      default: 'flowfile.retries',
      expressions: 'environment',
    }),
    maximum: property.integer('Maximum Retries', {
      description: 'How many times a FlowFile goes to `retry`.',
      formerly: 'maximum-retries',
      default: '3',
      expressions: 'flowfile',
    }),
    penalize: property.boolean('Penalize Retries', {
      description: 'Delays each retry by the Penalty Duration.',
      formerly: 'penalize-retries',
      default: 'true',
    }),
    failIfNotNumber: property.boolean('Fail on Nonnumerical Overwrite', {
      description: 'If the attribute holds something other than a count, fails the FlowFile rather than start at 1.',
      formerly: 'Fail on Non-numerical Overwrite',
      default: 'false',
    }),
    reuse: property.oneOf(
      'Reuse Mode',
      { fail: 'Fail on Reuse', warn: 'Warn on Reuse', reset: 'Reset Reuse' },
      {
        description: 'If another processor wrote the count: fail, or start at 1 with or without a warning.',
        formerly: 'reuse-mode',
        default: 'fail',
      },
    ),
  },
  dynamic: property.text('An attribute to set when the retries are used up', { expressions: 'flowfile' }),
  relationships: ['retry', 'retries_exceeded', 'failure'],
  optionalRelationships: ['failure'],
  writes: {
    '<Retry Attribute>': 'The number of this retry.',
    '<Retry Attribute>.uuid': 'The identifier of the processor that counts.',
  },

  validate({ maximum }, validation) {
    // An expression may give 0, to mean that this FlowFile gets no retry.
    if (maximum.isConstant && maximum() < 1)
      validation.error(`"Maximum Retries" must be at least 1, not ${maximum()}.`);
  },

  create({ counter, maximum, penalize, failIfNotNumber, reuse, dynamic }, { id, log }) {
    const owner = `${counter}.uuid`;
    const names = [counter, owner];

    function retriesSoFar(flowFile: FlowFile): number {
      const text = flowFile.attribute(counter) ?? '0';
      const count = parseInteger(javaTrim(text));
      if (count === undefined && failIfNotNumber)
        throw new Error(`"${counter}" is ${JSON.stringify(text)}, not a count.`);
      const countedBy = flowFile.attribute(owner) ?? '';
      if (countedBy === id || isBlank(countedBy)) return count ?? 0;
      const problem = `"${counter}" was written by another processor. Give each its own "Retry Attribute".`;
      if (reuse === 'fail') throw new Error(problem);
      if (reuse === 'warn') log.warn(problem);
      return 0;
    }

    function givenUp(flowFile: FlowFile): FlowFile {
      let result = flowFile;
      for (const [name, evaluate] of dynamic) {
        const value = evaluate(result);
        if (!isBlank(value)) result = result.withValues([name], [value]);
      }
      return result.withoutAttributes(names);
    }

    return (flowFile, to) => {
      let retries: number;
      let limit: number;
      try {
        retries = retriesSoFar(flowFile);
        limit = maximum(flowFile);
      } catch (error) {
        return to.failure(flowFile, error);
      }
      if (retries >= limit) return to.retries_exceeded(givenUp(flowFile));
      const counted = flowFile.withValues(names, [retries + 1, id]);
      if (penalize) to.retry.penalized(counted);
      else to.retry(counted);
    };
  },
});
