import { CHUNK_SIZE, defineProcessor, property, type FlowFile, type Route } from '@headrace/sdk';
import { algorithmProperty, hasherFor } from './hashers.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.CryptographicHashContent',
  formerly: ['org.apache.nifi.processors.standard.HashContent'],
  summary: 'Hashes the content into an attribute.',
  properties: {
    algorithm: algorithmProperty,
    failWhenEmpty: property.boolean('Fail When Content Empty', {
      default: 'false',
      formerly: ['fail_when_empty', 'Fail if the content is empty'],
    }),
    attribute: property.text('Hash Attribute Name', {
      description: '`content_<algorithm>` unless set, or `hash.value` for HashContent.',
    }),
  },
  relationships: ['success', 'failure'],
  writes: { 'content_<algorithm>': 'The hash, in lower-case hexadecimal.' },

  migrate({ type, properties }) {
    if (!type.endsWith('.HashContent')) return;
    const algorithm = properties.get('Hash Algorithm') ?? 'MD5';
    const renamed = typeof algorithm === 'string' && algorithm.replace(/^SHA1?$/, 'SHA-1').replace('BLAKE2B', 'BLAKE2');
    properties.set('Hash Algorithm', renamed || algorithm);
    properties.set('Hash Attribute Name', properties.get('Hash Attribute Name') ?? 'hash.value');
  },

  async create({ algorithm, failWhenEmpty, attribute }) {
    const hasher = await hasherFor(algorithm);
    const names = [attribute || `content_${algorithm}`];

    function* hashLarge(flowFile: FlowFile, success: Route): Generator<void, void> {
      const hash = hasher.start!();
      for (const chunk of flowFile.content.chunks()) {
        hash.update(chunk);
        yield;
      }
      success(flowFile.withValues(names, [hash.digest('hex')]));
    }

    return (flowFile, to) => {
      const { size } = flowFile;
      if (failWhenEmpty && size === 0) return to.failure(flowFile, new Error('The content is empty.'));
      if (size > CHUNK_SIZE && hasher.start) return hashLarge(flowFile, to.success);
      return to.success(flowFile.withValues(names, [hasher.of(flowFile.content.bytes())]));
    };
  },
});
