import { property, TlsContext } from '@headrace/sdk';
import { protocolsProperty } from '../client/properties.ts';

export const PORT_RANGE = { min: 1, max: 65_535, expressions: 'environment' } as const;

/** What ListenHTTP and HandleHttpRequest have in common. */
export const listenerProperties = {
  tls: property.service('SSL Context Service', TlsContext, {
    description:
      "Turns HTTPS on. It holds the server's key, and the authorities that clients' certificates must come from.",
  }),
  protocols: protocolsProperty('HTTP_1_1'),
  maxHeaderSize: property.dataSize('Request Header Maximum Size', {
    default: '8 KB',
    description: 'Longer headers get status 431.',
  }),
  maxSize: property.dataSize('Maximum Request Size', {
    default: '100 MB',
    description: 'A larger body gets status 413. Not in NiFi.',
  }),
  maxFormSize: property.dataSize('Multipart Request Max Size', {
    default: '1 MB',
    formerly: 'multipart-request-max-size',
    description: 'The same for a multipart form.',
  }),
  maxWaiting: property.integer('Maximum Waiting Requests', {
    default: '1000',
    min: 1,
    description: 'While this many requests are not yet committed, more get status 503. Not in NiFi.',
  }),
  formBuffer: property.tuning('Multipart Read Buffer Size', { formerly: 'multipart-read-buffer-size' }),
};

export const PART_ATTRIBUTES = {
  'http.multipart.*':
    'For a part of a form: `name`, `filename`, `size`, `content.type`, `fragments.sequence.number` and `fragments.total.number`.',
  'http.headers.multipart.*': 'The headers of that part.',
};
