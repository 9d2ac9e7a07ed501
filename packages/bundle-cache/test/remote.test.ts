import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { runChain } from '@headrace/testing';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { testLastingCache } from './shared-cache-suite.ts';
import { detect, keyed } from './steps.ts';

const entries = new Map<string, { revision: bigint; value: Buffer }>();

/** The part of NiFi's cache protocol that the client speaks. */
async function serve(socket: Socket) {
  const chunks = socket[Symbol.asyncIterator]();
  let bytes = Buffer.alloc(0);
  async function take(count: number) {
    while (bytes.length < count) bytes = Buffer.concat([bytes, (await chunks.next()).value]);
    const taken = bytes.subarray(0, count);
    bytes = bytes.subarray(count);
    return taken;
  }
  const sized = async () => take((await take(4)).readUInt32BE());
  await take(8);
  socket.write(Buffer.of(20));
  for (;;) {
    const operation = String(await take((await take(2)).readUInt16BE()));
    const key = String(await sized());
    const expected = operation === 'replace' ? (await take(8)).readBigInt64BE() : undefined;
    const value = ['put', 'replace'].includes(operation) ? await sized() : undefined;
    const entry = entries.get(key);
    if (operation === 'fetch') {
      const head = Buffer.alloc(12);
      head.writeBigInt64BE(entry?.revision ?? -1n);
      head.writeUInt32BE(entry?.value.length ?? 0, 8);
      socket.write(Buffer.concat([head, entry?.value ?? Buffer.alloc(0)]));
      continue;
    }
    const isStale = expected !== undefined && entry !== undefined && entry.revision !== expected;
    if (!value) entries.delete(key);
    else if (!isStale) entries.set(key, { revision: (entry?.revision ?? -1n) + 1n, value });
    socket.write(Buffer.of(isStale ? 0 : 1));
  }
}

const server = createServer((socket) => void serve(socket).catch(() => socket.destroy()));
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());
beforeEach(() => entries.clear());

const servicesFor = (listener, properties = {}) => ({
  cache: {
    type: 'MapCacheClientService',
    properties: {
      // Loopback in a form that the client takes for another host.
      'Server Hostname': '::ffff:127.0.0.1',
      'Server Port': String((listener.address() as AddressInfo).port),
      ...properties,
    },
  },
});

testLastingCache(() => servicesFor(server));

test.each([
  ['stays silent', (socket: Socket) => socket.resume(), /did not answer within/],
  ['hangs up', (socket: Socket) => socket.resume().end(), /closed the connection/],
  ['is something else', (socket: Socket) => socket.resume().write('HTTP/1.1 400'), /not a NiFi map cache server/],
])('a server that %s rolls the transaction back', async (fault, behave, message) => {
  const other = createServer(behave);
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void other.close());
  const services = servicesFor(other, fault === 'stays silent' ? { 'Communications Timeout': '100 ms' } : {});
  await expect(runChain({ services, steps: [detect()], inputs: keyed('a') })).rejects.toThrow(message);
});
