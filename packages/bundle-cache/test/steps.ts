import type { ChainResult, ChainStep } from '@headrace/testing';
import { defineProcessor } from '@headrace/sdk';

const using =
  (type: string, defaults: Record<string, string>) =>
  (properties: Record<string, string> = {}, more: Partial<ChainStep> = {}): ChainStep => ({
    type,
    properties: { 'Distributed Cache Service': 'cache', ...defaults, ...properties },
    ...more,
  });

const byKey = { 'Cache Entry Identifier': '${key}' };
const bySignal = { 'Release Signal Identifier': '${key}' };

export const detect = using('DetectDuplicate', byKey);
export const put = using('PutDistributedMapCache', byKey);
export const fetchValue = using('FetchDistributedMapCache', byKey);
export const notify = using('Notify', bySignal);
export const wait = using('Wait', bySignal);

/** A FlowFile for each key, with the key as its content too. */
export const keyed = (...keys: string[]) => keys.map((key) => ({ content: key, attributes: { key } }));

export const contents = ({ ports }: ChainResult): Record<string, string[]> =>
  Object.fromEntries(Object.entries(ports).map(([port, all]) => [port, all.map(({ content }) => content)]));

/** A step that passes FlowFiles on once `action` is done, in the middle of their transaction. */
export const pausing = (action: () => unknown) => ({
  step: { type: 'org.example.Pause' },
  components: [
    defineProcessor({
      type: 'org.example.Pause',
      summary: 'Calls a test.',
      properties: {},
      relationships: ['success'],
      create: () => async (flowFile, to) => {
        await action();
        to.success(flowFile);
      },
    }),
  ],
});
