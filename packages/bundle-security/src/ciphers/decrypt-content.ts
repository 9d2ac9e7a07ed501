import { defineProcessor, property } from '@headrace/sdk';
import { isHexKey, passwordScheme, rawKeyScheme, type AesMode } from './aes-schemes.ts';
import { decrypt, LONGEST_HEADER } from './cipher.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.cipher.DecryptContent',
  summary: "Decrypts what EncryptContent's AES algorithms wrote. The content tells the key derivation function.",
  properties: {
    mode: property.oneOf(
      'Cipher Algorithm Mode',
      { gcm: 'GCM', ctr: 'CTR', cbc: 'CBC' },
      { default: 'GCM', formerly: 'cipher-algorithm-mode' },
    ),
    padding: property.oneOf('Cipher Algorithm Padding', ['NoPadding', 'PKCS5Padding'], {
      default: 'NoPadding',
      formerly: 'cipher-algorithm-padding',
      description: '`AES_CBC` has padding.',
    }),
    format: property.oneOf('Key Specification Format', ['PASSWORD', 'RAW'], {
      default: 'PASSWORD',
      formerly: 'key-specification-format',
    }),
    key: property.secret('Key Specification', {
      required: true,
      formerly: 'key-specification',
      description: 'The password, or the raw key in hexadecimal.',
    }),
  },
  relationships: ['success', 'failure'],

  validate({ mode, padding, format, key }, validation) {
    if (format === 'RAW' && !isHexKey(key))
      validation.error('A raw "Key Specification" must be 32, 48 or 64 hexadecimal digits.');
    if (mode !== 'cbc' && padding !== 'NoPadding') validation.error('Only CBC has padding.');
  },

  create({ mode, padding, format, key }, context) {
    const aes: AesMode = { mode, isPadded: padding !== 'NoPadding' };
    const scheme = format === 'RAW' ? rawKeyScheme(aes, key) : passwordScheme(aes, key.reveal().normalize('NFC'));
    return async function* (flowFile, to) {
      try {
        const keying = await scheme.read(flowFile.content.slice(0, LONGEST_HEADER).bytes());
        to.success(flowFile.withContent(yield* decrypt(flowFile.content, keying, context)));
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});
