import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runComponent } from '@headrace/testing';
import greet from '../src/greet.ts';

test('greets by name', async () => {
  const { routed } = await runComponent(greet, { properties: { Greeting: 'Welcome' }, inputs: ['world'] });
  assert.equal(routed.success[0].content, 'Welcome, world!');
});

test('fails content without a name', async () => {
  const { routed } = await runComponent(greet, { inputs: [' '] });
  assert.deepEqual(Object.keys(routed), ['failure']);
});
