import { decodeText, defineProcessor, property } from '@headrace/sdk';
import { compileScript, scriptProperty } from './elements/index.ts';
import { functionStep } from './function-step.ts';

export default defineProcessor({
  type: 'headrace.pipeline.RunFunction',
  summary: 'Calls a JavaScript function with each element. It is the `javascript` operator and `processWith`.',
  properties: {
    script: scriptProperty('Script', { description: 'A function, or a script that defines one named `process`.' }),
    file: property.resource('Script File', {}, { description: 'A file or URL that holds the script.' }),
    sideOutputs: property.list('Side Outputs', { description: 'More relationships, which the function can emit to.' }),
  },
  relationships: ({ sideOutputs = [] }) => ['success', 'failure', ...sideOutputs],
  validate({ script, file }, { error }) {
    if (!script === !file) error('Give either a script or the place of one.');
  },
  async create({ script, file, sideOutputs = [] }, context) {
    const call = (script ?? compileScript(decodeText(await file!.asResource().read())))();
    if (call.length > 3)
      throw new Error('The function takes more than its three arguments: element, consumer, context.');
    return functionStep(call, sideOutputs, context);
  },
});
