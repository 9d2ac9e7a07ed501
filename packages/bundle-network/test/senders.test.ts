import { chainFlow, runChain } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { eventually, newFolder, tcpReceiver, udpPeer } from './sockets.ts';

const run = (type, properties, inputs, services?) => runChain({ steps: [{ type, properties }], inputs, services });

test('PutTCP sends over one connection, large content too', async () => {
  const { target, texts } = await tcpReceiver();
  const large = 'x'.repeat(3_000_000);
  const { ports } = await run('PutTCP', { ...target, 'Outgoing Message Delimiter': '\\r\\n' }, ['a', large, 'b']);
  expect(ports['1.success']).toHaveLength(3);
  await eventually(() => expect(texts.map((text) => text.replace(large, 'LARGE'))).toEqual(['a\r\nLARGE\r\nb\r\n']));
});

test('PutTCP can connect for each FlowFile', async () => {
  const { target, texts } = await tcpReceiver();
  await run('PutTCP', { ...target, 'Connection Per FlowFile': 'true' }, ['a', 'b']);
  await eventually(() => expect(texts).toEqual(['a', 'b']));
});

test.each(['output-oneline', 'output-array'])('PutTCP sends records with %s', async (grouping) => {
  const { target, texts } = await tcpReceiver();
  const services = {
    in: { type: 'CSVReader' },
    out: { type: 'JsonRecordSetWriter', properties: { 'Output Grouping': grouping } },
  };
  const properties = {
    ...target,
    'Transmission Strategy': 'RECORD_ORIENTED',
    'Record Reader': 'in',
    'Record Writer': 'out',
  };
  const { ports } = await run('PutTCP', properties, ['a\n1\n2\n'], services);
  expect(ports['1.success'][0].attributes['record.count.transmitted']).toBe('2');
  await eventually(() => expect(texts).toEqual(['{"a":1}\n{"a":2}']));
});

test('PutTCP fails when the receiver takes nothing', async () => {
  const { target } = await tcpReceiver({ accept: (socket) => socket.pause() });
  const { ports } = await run('PutTCP', { ...target, Timeout: '200 ms' }, [Buffer.alloc(64_000_000)]);
  expect(ports['1.failure'][0].attributes['headrace.failure']).toContain('Nothing moved for 200 ms');
});

test('a reset before the commit rolls back, and the next transaction connects anew', async () => {
  const { target, texts, sockets } = await tcpReceiver();
  const options = { workDirectory: newFolder(), log: { write() {} } };
  const flow = await loadFlow(await chainFlow({ steps: [{ type: 'PutTCP', properties: target }] }), options);
  onTestFinished(() => flow.close());
  flow.enqueue('a');
  const reset = () => eventually(() => sockets[0].resetAndDestroy()).then(() => {});
  await expect(flow.run({ onOutput: reset })).rejects.toThrow('may be lost');
  flow.enqueue('b');
  await flow.run({ onOutput() {} });
  await eventually(() => expect(texts[1]).toContain('b'));
});

test('PutTCP checks the certificate', async () => {
  const [ours, theirs] = [makeCertificates(), makeCertificates()];
  onTestFinished(() => (ours.remove(), theirs.remove()));
  const { target, texts } = await tcpReceiver({ tls: ours.options(ours.server) });
  const trusting = (certificates) =>
    run('PutTCP', { ...target, 'SSL Context Service': 'tls' }, ['a'], { tls: certificates.service() });
  expect(Object.keys((await trusting(theirs)).ports)).toEqual(['1.failure']);
  expect(Object.keys((await trusting(ours)).ports)).toEqual(['1.success']);
  await eventually(() => expect(texts.join('')).toBe('a'));
});

test('PutUDP sends datagrams, and fails what does not fit in one', async () => {
  const { target, texts } = await udpPeer();
  const { ports } = await run('PutUDP', target, ['a', Buffer.alloc(70_000), 'b']);
  expect(ports['1.failure'][0].attributes['headrace.failure']).toContain('do not fit in a datagram');
  await eventually(() => expect(texts).toEqual(['a', 'b']));
});

test.each([
  ['TCP', tcpReceiver, '\n'],
  ['UDP', udpPeer, ''],
])('PutSyslog over %s lets no attribute forge a message', async (Protocol, receiver, end) => {
  const { target, texts } = await receiver();
  const message = {
    'Message Priority': '34',
    'Message Version': '1',
    'Message Timestamp': '2024-03-05T10:20:30Z',
    'Message Hostname': 'gateway',
    'Message Body': '${text}',
  };
  const inputs = ['one\n<0>Oct 13 15:43:23 other forged', 'two'].map((text) => ({ content: '', attributes: { text } }));
  const { ports } = await run('PutSyslog', { ...target, Protocol, ...message }, inputs);
  expect(ports['1.invalid']).toHaveLength(1);
  await eventually(() => expect(texts).toEqual([`<34>1 2024-03-05T10:20:30Z gateway two${end}`]));
});
