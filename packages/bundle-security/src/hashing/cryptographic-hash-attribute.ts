import { charsetNamed } from '@headrace/java-compat';
import { defineProcessor, property } from '@headrace/sdk';
import { algorithmProperty, hasherFor } from './hashers.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.CryptographicHashAttribute',
  summary: 'Hashes attributes, each into another attribute. NiFi 2 no longer has it.',
  differences: [
    'A value that the character set cannot hold fails. NiFi hashes a `?` in its place, so different values collide.',
  ],
  properties: {
    algorithm: algorithmProperty,
    charset: property.parsed('Character Set', (name) => charsetNamed(name.trim().replace(/^UTF-16$/i, 'UTF-16BE')), {
      default: 'UTF-8',
      formerly: 'character_set',
      description: 'UTF-16 is big-endian, without a byte order mark.',
    }),
    failWhenNone: property.boolean('Fail when no attributes present', { default: 'true', formerly: 'fail_when_empty' }),
    missing: property.oneOf(
      'Missing attribute policy',
      { ALLOW: 'Allow missing attributes', PROHIBIT: 'Fail if missing attributes' },
      { default: 'ALLOW', formerly: 'missing_attr_policy' },
    ),
  },
  dynamic: property.text('The attribute to hash', { description: 'The attribute that gets the hash.' }),
  relationships: ['success', 'failure'],

  async create({ algorithm, charset, failWhenNone, missing, dynamic }) {
    const hasher = await hasherFor(algorithm);
    const sources = [...dynamic.keys()].sort();
    return (flowFile, to) => {
      try {
        const present = sources.filter((name) => flowFile.attribute(name) !== undefined);
        if ((failWhenNone && present.length === 0) || (missing === 'PROHIBIT' && present.length < sources.length))
          throw new Error(
            `These attributes are missing: ${sources.filter((name) => !present.includes(name)).join(', ')}.`,
          );
        const hashes = present.map(
          (name) => [dynamic.get(name)!, hasher.of(charset.encode(flowFile.attribute(name)!))] as const,
        );
        to.success(flowFile.withAttributes(Object.fromEntries(hashes)));
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});
