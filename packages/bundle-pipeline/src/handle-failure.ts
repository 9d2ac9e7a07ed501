import { defineProcessor, property } from '@headrace/sdk';
import { scriptProperty } from './elements/index.ts';
import { failureOf } from './failures.ts';
import { functionStep } from './function-step.ts';

export default defineProcessor({
  type: 'headrace.pipeline.HandleFailure',
  summary: "Calls a pipeline's exception handler with each element that failed.",
  properties: {
    handler: scriptProperty('Handler', { required: true, description: 'A function of elements, context and error.' }),
    sideOutputs: property.list('Side Outputs', { description: 'More relationships, which the handler can emit to.' }),
  },
  relationships: ({ sideOutputs = [] }) => ['success', 'failure', ...sideOutputs],
  create({ handler, sideOutputs = [] }, context) {
    const handle = handler();
    return functionStep(
      (element, consumer, more, flowFile) => handle([element], more, failureOf(flowFile)),
      sideOutputs,
      context,
    );
  },
});
