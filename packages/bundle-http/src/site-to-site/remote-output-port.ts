import { crc32 } from 'node:zlib';
import { defineProcessor, FlowFile, type Content, type Route } from '@headrace/sdk';
import { migrateProxy } from '../client/properties.ts';
import { blocksOf, readPackets } from './packets.ts';
import { DIFFERENCES, portProperties, PROXY_SETTINGS } from './properties.ts';
import { RemotePort } from './remote-port.ts';
import type { Transfer } from './transfer.ts';

export default defineProcessor({
  type: 'org.apache.nifi.remote.RemoteOutputPort',
  summary: 'Takes FlowFiles from an output port of a NiFi, by Site-to-Site over HTTP.',
  details:
    'Each connected output port of a remote process group runs as one of these. The remote keeps the data until the transaction has committed here.',
  differences: DIFFERENCES,
  input: 'forbidden',
  effect: 'reads',
  source: { shareable: true },
  properties: portProperties,
  relationships: ['success'],
  writes: {
    's2s.host': 'The node that it came from.',
    's2s.address': 'The same, with its port.',
    's2s.port.id': 'The identifier of the remote port.',
  },
  migrate: (settings) => migrateProxy(settings, PROXY_SETTINGS),
  async create(values, context) {
    const port = await RemotePort.create('output', values, context);
    let hadData = false;

    function* takeIn(transfer: Transfer, data: Content, to: Route): Generator<void, void> {
      let checksum = 0;
      context.transaction.enlist({
        phase: 'acknowledge',
        commit: () => transfer.confirm(checksum),
        rollback: () => transfer.cancel(),
      });
      const plain = values.compresses ? context.newContent() : undefined;
      for (const block of blocksOf(data, values.compresses)) {
        checksum = crc32(block, checksum);
        plain?.writeBytes(block);
        yield;
      }
      const { hostname, port: number, protocol } = transfer.url;
      const origin = {
        's2s.host': hostname,
        's2s.address': `${hostname}:${number || (protocol === 'https:' ? 443 : 80)}`,
        's2s.port.id': port.id,
      };
      for (const { content, attributes } of readPackets(plain?.finish() ?? data)) {
        to(FlowFile.create(content, { ...attributes, ...origin, uuid: undefined }));
        yield;
      }
    }

    return {
      async *poll(to) {
        const { transaction } = context;
        for (let asked = 0; asked < port.nodeCount; asked++) {
          const transfer = await port.begin(transaction);
          const data = await transfer.download(transaction).catch(async (error: unknown) => {
            await transfer.cancel();
            throw error;
          });
          hadData = data !== undefined;
          if (data) return yield* takeIn(transfer, data, to.success);
        }
        context.rest();
      },
      hasMore: () => hadData,
      close: port.close,
    };
  },
});
