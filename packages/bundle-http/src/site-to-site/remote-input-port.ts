import { defineProcessor, type Transaction } from '@headrace/sdk';
import { migrateProxy } from '../client/properties.ts';
import { PacketWriter } from './packets.ts';
import { DIFFERENCES, portProperties, PROXY_SETTINGS } from './properties.ts';
import { RemotePort } from './remote-port.ts';

export default defineProcessor({
  type: 'org.apache.nifi.remote.RemoteInputPort',
  summary: 'Sends FlowFiles to an input port of a NiFi, by Site-to-Site over HTTP.',
  details:
    'Each connected input port of a remote process group runs as one of these. It sends when the transaction commits, and a failure rolls that back.',
  differences: DIFFERENCES,
  effect: 'writes',
  properties: portProperties,
  relationships: [],
  migrate: (settings) => migrateProxy(settings, PROXY_SETTINGS),
  async create(values, context) {
    const port = await RemotePort.create('input', values, context);

    async function deliver(packets: PacketWriter, transaction: Transaction): Promise<void> {
      for (const { body, checksum } of packets.finish()) {
        const transfer = await port.begin(transaction);
        try {
          await transfer.upload(body, checksum, transaction);
        } catch (error) {
          await transfer.cancel();
          throw error;
        }
        await transfer.confirm();
        context.progress();
      }
    }

    const packetsOf = (transaction: Transaction): PacketWriter =>
      transaction.local(port, () => {
        const packets = new PacketWriter(transaction.newContent(), values);
        transaction.enlist({ phase: 'deliver', commit: () => deliver(packets, transaction) });
        return packets;
      });

    return { transform: (flowFile) => packetsOf(context.transaction).write(flowFile), close: port.close };
  },
});
