import { flowToJson } from '@headrace/flow/nifi-json';
import { chainFlow } from '@headrace/testing';

export async function definition(chain, parameters = {}) {
  const flow = await chainFlow(chain, { parameters });
  const context = {
    name: 'Kafka Parameter Context',
    inherits: [],
    parameters: Object.entries(parameters).map(([name, value]) => ({ name, value })),
  };
  return flowToJson({ ...flow, root: { ...flow.root, parameterContext: context.name }, parameterContexts: [context] });
}

export const getFile = {
  type: 'GetFile',
  properties: { 'Input Directory': 'in', 'Polling Interval': '0 sec' },
  next: 'success',
};
export const putFile = { type: 'PutFile', properties: { Directory: 'out' } };
export const moveFiles = () => definition({ source: true, steps: [getFile, putFile] });
export const echo = (text, parameters) =>
  definition({ source: true, steps: [{ type: 'GenerateFlowFile', properties: { 'Custom Text': text } }] }, parameters);
export const filesIn = (directory, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${directory}${index}.txt`, `file ${index}`]));
