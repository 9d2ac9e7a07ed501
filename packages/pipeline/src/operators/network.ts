import { address, oneOf, required, text, type Values } from '../fields/index.ts';
import { defineOperator, type Part } from '../operator.ts';
import { hostOf, interfaceOf, portOf, socketOptions, ssl, sslService } from './connection.ts';

const connection = { type: required(oneOf(['TCP', 'UDP'])), address: required(address), socketOptions, ssl };

function connectionProperties(values: Values<typeof connection>): Part['properties'] {
  const service = sslService(values.ssl);
  if (values.ssl && values.type === 'UDP') throw new Error('ssl needs the type tcp');
  if (values.ssl && !service) throw new Error('ssl needs a service or a store file');
  return { Port: portOf(values.address), 'SSL Context Service': service };
}

export const networkSource = defineOperator(
  'source',
  'network',
  { ...connection, decoder: oneOf(['lines']) },
  (values) => {
    const listen: Part = {
      type: `org.apache.nifi.processors.standard.Listen${values.type}`,
      properties: {
        ...connectionProperties(values),
        'Local Network Interface': interfaceOf(values.address),
        'Client Auth': values.ssl?.keyStoreFile && !values.ssl.trustStoreFile ? 'NONE' : undefined,
      },
    };
    // TCP always comes in lines. A datagram is one element unless it is split.
    const split: Part = {
      type: 'org.apache.nifi.processors.standard.SplitText',
      properties: { 'Line Split Count': 1 },
    };
    return values.type === 'UDP' && values.decoder ? [listen, split] : listen;
  },
);

export const networkSink = defineOperator('sink', 'network', { ...connection, delimiter: text }, (values) => {
  if (values.type === 'UDP' && values.delimiter !== undefined) throw new Error('a delimiter needs the type tcp');
  return {
    type: `org.apache.nifi.processors.standard.Put${values.type}`,
    properties: {
      ...connectionProperties(values),
      Hostname: hostOf(values.address),
      'Outgoing Message Delimiter': values.type === 'TCP' ? (values.delimiter ?? '\n') : undefined,
    },
  };
});
