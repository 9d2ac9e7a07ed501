import { prepareFlow } from 'headrace';
import { expect, test } from 'vitest';
import { hazardsOf } from '../src/hazards/index.ts';
import { chainFlow } from '../src/index.ts';

test.each([
  ['POST', [expect.stringContaining('shares its transactions with "PutFile"')]],
  ['GET', []],
])('whether an HTTP %s is a second sink', async (method, expected) => {
  const steps = [
    { type: 'InvokeHTTP', properties: { 'HTTP URL': 'http://127.0.0.1:1', 'HTTP Method': method }, next: 'Response' },
    { type: 'PutFile', properties: { Directory: 'out' } },
  ];
  const { plan } = await prepareFlow(await chainFlow({ steps }));
  expect(hazardsOf(plan).map(({ message }) => message)).toEqual(expected);
});
