import { property, TlsContext, type Values } from '@headrace/sdk';
import { parseUrl } from '../client/exchange.ts';
import { proxyProperty } from '../client/properties.ts';

/** People give the address of NiFi's web page, or only its host. */
function parseApiUrls(text: string): string[] {
  const urls = text.split(',').flatMap((item) => (item.trim() ? parseUrl(item) : []));
  if (urls.length === 0) throw new Error('expected an http or https URL');
  if (new Set(urls.map(({ protocol }) => protocol)).size > 1) throw new Error('expected all to be http, or all https');
  return urls.map(({ origin, pathname }) => `${origin}${pathname.replace(/(?:\/nifi(?:-api)?)?\/?$/, '')}/nifi-api`);
}

export const portProperties = {
  urls: property.parsed('URLs', parseApiUrls, {
    required: true,
    description: 'The addresses of the remote NiFi, with commas between them.',
  }),
  portName: property.text('Port Name', { required: true, description: 'The name of the port there.' }),
  portId: property.text('Port Identifier', { description: 'Its identifier, which is tried before the name.' }),
  timeout: property.duration('Communications Timeout', {
    default: '30 sec',
    description: 'How long the remote may stay silent.',
  }),
  compresses: property.boolean('Use Compression', { default: 'false', description: 'Compresses the data on its way.' }),
  batchCount: property.integer('Batch Count', { min: 1, description: 'A transfer ends at this many FlowFiles.' }),
  batchSize: property.dataSize('Batch Size', { description: 'A transfer ends at this size.' }),
  batchDuration: property.duration('Batch Duration', {
    description: 'How long the remote may take to fill a transfer that it sends.',
  }),
  tls: property.service('SSL Context Service', TlsContext, {
    description: "Unset, the engine's own key and trust stores are used.",
  }),
  proxy: proxyProperty,
};

export type PortValues = Values<typeof portProperties>;

export const PROXY_SETTINGS = ['Proxy Host', 'Proxy Port', 'Proxy User', 'Proxy Password'];

export const DIFFERENCES = ['The transport is always HTTP, also for a group that is set to RAW.'];
