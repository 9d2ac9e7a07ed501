import { runChain } from '@headrace/testing';
import { expect, it } from 'vitest';
import { serve } from './servers.ts';

const PATH = '/services/T0/B0/hook-token';
const post = (origin: string, properties: Record<string, string>) =>
  runChain({
    steps: [
      {
        type: 'PutSlack',
        properties: { 'webhook-url': new URL(PATH, origin).href, 'webhook-text': 'Got ${note}', ...properties },
        options: { penaltyDuration: '0 sec' },
      },
    ],
    inputs: ['x'],
    attributes: { note: '"a" & é+b' },
  });

it('posts the message as a form, with its attachments', async () => {
  const { url, seen } = await serve();
  const { ports } = await post(url, { channel: '#ops', username: '${nothing}', one: '{"title":"${filename}"}' });
  expect(ports['1.success']).toHaveLength(1);
  expect(seen[0]!.url).toBe(PATH);
  expect(JSON.parse(new URLSearchParams(seen[0]!.body).get('payload')!)).toEqual({
    text: 'Got "a" & é+b',
    channel: '#ops',
    attachments: [{ title: 'input.dat' }],
  });
});

it('fails what is refused, without showing the path of the webhook', async () => {
  const { url } = await serve((seen, response) => response.writeHead(404).end(`no_service at ${seen.url}`));
  const { ports, logs } = await post(url, {});
  expect(ports['1.failure']![0]!.attributes['headrace.failure']).toContain('404: no_service');
  expect(JSON.stringify([ports, logs])).not.toContain('hook-token');
});

it.each([{ channel: 'ops' }, { 'webhook-text': '${nothing}' }, { one: '${note}' }])(
  'sends nothing for %o',
  async (bad) => {
    const { url, seen } = await serve();
    expect(Object.keys((await post(url, bad)).ports)).toEqual(['1.failure']);
    expect(seen).toEqual([]);
  },
);
