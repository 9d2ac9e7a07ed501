import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { connect as connectTls } from 'node:tls';
import { capture, chainFlow } from '@headrace/testing';
import fc from 'fast-check';
import { loadFlow } from 'headrace';
import { expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { Framer } from '../src/listen/framer.ts';
import { eventually, newFolder, udpPeer } from './sockets.ts';

async function listen(
  type,
  properties = {},
  { port = 0, workDirectory = newFolder(), services = {}, beforeCommit = (): unknown => undefined } = {},
) {
  port ||= await freePort();
  const step = { type, properties: { Port: `${port}`, 'Local Network Interface': '127.0.0.1', ...properties } };
  const options = { workDirectory, environment: {}, continuous: true, log: { write() {} } };
  const flow = await loadFlow(await chainFlow({ source: true, steps: [step], services }, options), options);
  const outputs = [];
  const stopping = new AbortController();
  const running = flow.run({
    stop: stopping.signal,
    async onOutput(all) {
      const captured = Array.from(all, ({ port, flowFile }) => ({ port, ...capture(flowFile) }));
      await beforeCommit();
      outputs.push(...captured);
    },
  });
  const stop = async () => (stopping.abort(), await running, flow.close());
  onTestFinished(stop);
  const contents = () => outputs.map(({ content }) => content);
  const expectContents = (expected) => eventually(() => expect(contents()).toEqual(expected));
  return { port, flow, outputs, contents, expectContents, stop };
}

const send = (port, text) => once(connect(port, '127.0.0.1').end(text).resume(), 'close');
const numbers = (count) => Array.from({ length: count }, (_, index) => `${index}`);

test('messages are the same wherever the chunks end', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '|', '-'), maxLength: 8 });
  fc.assert(
    fc.property(fc.array(text), fc.constantFrom('|', '|-', '||-'), (chunks, delimiter) => {
      const messages = [];
      const framer = new Framer(Buffer.from(delimiter), 1000, (bytes) => messages.push(bytes.toString()));
      for (const chunk of chunks) framer.write(Buffer.from(chunk));
      framer.end();
      const expected = chunks.join('').split(delimiter);
      expect(messages).toEqual(expected.at(-1) === '' ? expected.slice(0, -1) : expected);
    }),
  );
});

test('ListenTCP takes lines, and the last one without a delimiter', async () => {
  const { port, outputs, expectContents } = await listen('ListenTCP');
  await send(port, 'one\n\ntwo\nthree');
  await expectContents(['one', 'two', 'three']);
  expect(outputs[0].attributes).toMatchObject({ 'tcp.sender': '127.0.0.1', 'tcp.port': `${port}` });
});

test('ListenTCP joins batches, under the names of NiFi 1', async () => {
  const { port, expectContents } = await listen('ListenTCP', {
    'Message Delimiter': '\\r\\n',
    'Max Batch Size': '2',
    'Max Number of TCP Connections': '2',
  });
  await send(port, 'a\r\nb\r\nc\r\n');
  await expectContents(['a\r\nb', 'c']);
});

test('a message that is too long or cut off is parked, and the next is whole', async () => {
  const { port, flow, expectContents } = await listen('ListenTCP', { 'Receive Buffer Size': '5 B' });
  const socket = connect(port, '127.0.0.1');
  socket.write('a\nmuch too long');
  await eventually(() => expect(flow.status().parked).toBe(1));
  socket.write('er\nb\ncu');
  await expectContents(['a', 'b']);
  socket.resetAndDestroy();
  await eventually(() => expect(flow.status().parked).toBe(3));
});

test('a rollback loses nothing and keeps the order, with a small queue', async () => {
  let attempts = 0;
  const beforeCommit = () => void (++attempts % 3 === 1 && attempts < 6 && expect.unreachable());
  const { port, expectContents } = await listen('ListenTCP', { 'Max Size of Message Queue': '100' }, { beforeCommit });
  await send(port, `${numbers(2000).join('\n')}\n`);
  await expectContents(numbers(2000));
});

test('a sender is held up while the flow is', async () => {
  let open;
  let isWaiting = false;
  const gate = new Promise((resolve) => (open = resolve));
  const beforeCommit = () => ((isWaiting = true), gate);
  const { port, outputs } = await listen('ListenTCP', { 'Max Size of Message Queue': '10' }, { beforeCommit });
  const socket = connect(port, '127.0.0.1');
  let isWritten = false;
  socket.end(`${'x'.repeat(50_000)}\n`.repeat(600), () => (isWritten = true));
  await eventually(() => expect(isWaiting).toBe(true));
  await new Promise((resolve) => setTimeout(resolve, 300));
  const wasWritten = isWritten;
  open();
  expect(wasWritten).toBe(false);
  await eventually(() => expect(outputs.length).toBe(600));
});

test('what is undelivered at a stop comes in the next run, once', async () => {
  const workDirectory = newFolder();
  const first = await listen('ListenTCP', {}, { workDirectory, beforeCommit: () => expect.unreachable() });
  await send(first.port, 'one\ntwo\n');
  await first.stop();
  const second = await listen('ListenTCP', {}, { workDirectory, port: first.port });
  await second.expectContents(['one', 'two']);
  await second.stop();
  expect(readdirSync(join(workDirectory, 'listeners'))).toEqual([]);
});

test.each(['REQUIRED', 'WANT'])('with Client Auth %s, only a trusted certificate passes', async (mode) => {
  const [ours, theirs] = [makeCertificates(), makeCertificates()];
  onTestFinished(() => (ours.remove(), theirs.remove()));
  const services = { tls: ours.service(ours.server) };
  const { port, outputs, expectContents } = await listen(
    'ListenTCP',
    { 'SSL Context Service': 'tls', 'Client Auth': mode },
    { services },
  );
  const sendAs = (text, options) =>
    new Promise((done) =>
      connectTls({ port, host: '127.0.0.1', ...options, ca: ours.ca.cert })
        .on('error', () => {})
        .on('close', done)
        .end(text)
        .resume(),
    );
  await sendAs('stranger\n', theirs.options(theirs.client));
  await sendAs('nobody\n', {});
  await sendAs('known\n', ours.options(ours.client));
  await expectContents(mode === 'WANT' ? ['nobody', 'known'] : ['known']);
  expect(outputs.at(-1).attributes['client.certificate.subject.dn']).toContain('CN=client');
});

test('ListenUDP takes datagrams from its Sending Host only', async () => {
  const [peer, other] = [await udpPeer(), await udpPeer()];
  const { port, outputs, expectContents } = await listen('ListenUDP', {
    'Sending Host': '127.0.0.1',
    'Sending Host Port': peer.target.Port,
  });
  await other.send(port, 'no');
  await peer.send(port, 'a\nb');
  await expectContents(['a\nb']);
  expect(outputs[0].attributes).toMatchObject({ 'udp.sender': '/127.0.0.1', 'udp.sender.port': peer.target.Port });
});

test('datagrams that do not fit are counted', async () => {
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  const peer = await udpPeer();
  const { port, flow, outputs } = await listen(
    'ListenUDP',
    { 'Max Size of Message Queue': '2' },
    { beforeCommit: () => gate },
  );
  for (const text of numbers(10)) await peer.send(port, text);
  const dropped = () => flow.status().counters['Datagrams Dropped'];
  await eventually(() => expect(dropped()).toBeGreaterThan(5)).finally(open);
  await eventually(() => expect(outputs.length + dropped()).toBe(10));
});

test.each(['TCP', 'UDP'])('ListenSyslog parses over %s, with the Port of NiFi 1', async (Protocol) => {
  const { port, outputs } = await listen('ListenSyslog', { Protocol });
  const peer = await udpPeer();
  const latin = Buffer.from('<34>Oct 13 15:43:23 gateway su: caf\xe9\r\n', 'latin1');
  for (const data of [latin, 'nonsense\n']) await (Protocol === 'TCP' ? send : peer.send)(port, data);
  await eventually(() => expect(outputs.map(({ port }) => port).sort()).toEqual(['1.invalid', '1.success']));
  const { attributes, bytes } = outputs.find(({ port }) => port === '1.success');
  expect(bytes.includes(0xe9)).toBe(true);
  expect(attributes).toMatchObject({
    'syslog.severity': '2',
    'syslog.facility': '4',
    'syslog.hostname': 'gateway',
    'syslog.body': 'su: caf\ufffd',
    'syslog.protocol': Protocol,
    'syslog.sender': '127.0.0.1',
    'syslog.valid': 'true',
  });
});
