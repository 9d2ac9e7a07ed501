import { ambient } from '@headrace/expression';
import { defineProcessor, property, type AttributeChanges, type Values } from '@headrace/sdk';
import { isHexKey, passwordScheme, rawKeyScheme, type AesMode } from './aes-schemes.ts';
import { decrypt, encrypt, LONGEST_HEADER, type Keying, type Scheme } from './cipher.ts';
import { PBKDF2_ITERATIONS } from './key-derivation.ts';
import { LEGACY_ALGORITHMS, legacyScheme, type LegacyAlgorithm } from './legacy-schemes.ts';
import { PGP_ALGORITHMS, pgpProperties, validatePgp } from './pgp-settings.ts';

const SHORTEST_PASSWORD = 10;
const RETIRED_CIPHERS = ['MD5_RC2', 'SHA1_RC2', 'SHA_40RC2', 'SHA_128RC2', 'SHA_40RC4', 'SHA_128RC4', 'SHA_TWOFISH'];

const AES: Readonly<Record<string, AesMode>> = {
  AES_GCM: { mode: 'gcm', isPadded: false },
  AES_CTR: { mode: 'ctr', isPadded: false },
  AES_CBC: { mode: 'cbc', isPadded: true },
  AES_CBC_NO_PADDING: { mode: 'cbc', isPadded: false },
};

const properties = {
  mode: property.oneOf('Mode', ['Encrypt', 'Decrypt'], { default: 'Encrypt' }),
  algorithm: property.oneOf(
    'Encryption Algorithm',
    [...Object.keys(AES), ...Object.keys(LEGACY_ALGORITHMS), ...PGP_ALGORITHMS],
    {
      default: 'AES_GCM',
      description: 'Only `AES_GCM` and PGP always notice a wrong key or changed content.',
      unsupported: Object.fromEntries(RETIRED_CIPHERS.map((name) => [name, 'RC2, RC4 and Twofish are not supported.'])),
    },
  ),
  derivation: property.oneOf(
    'Key Derivation Function',
    {
      NONE: 'None',
      ARGON2: 'Argon2',
      BCRYPT: 'Bcrypt',
      PBKDF2: 'PBKDF2',
      SCRYPT: 'Scrypt',
      NIFI_LEGACY: 'NiFi Legacy KDF',
      OPENSSL_EVP_BYTES_TO_KEY: 'OpenSSL EVP_BytesToKey',
    },
    {
      default: 'NONE',
      formerly: 'key-derivation-function',
      description: 'None takes a raw key. The last two are for the algorithms whose names do not start with `AES`.',
    },
  ),
  password: property.secret('Password', {
    description: 'For a key derivation function, or for PGP without a keyring.',
  }),
  key: property.secret('Raw Key (hexadecimal)', {
    formerly: 'raw-key-hex',
    when: { derivation: ['NONE'] },
    description: '32, 48 or 64 digits.',
  }),
  weak: property.oneOf(
    'Allow insecure cryptographic modes',
    { allowed: 'Allowed', 'not-allowed': 'Not Allowed' },
    {
      default: 'not-allowed',
      formerly: 'allow-weak-crypto',
      description: `Whether to encrypt with a password of fewer than ${SHORTEST_PASSWORD} characters.`,
    },
  ),
  ...pgpProperties,
};

function schemeOf({ algorithm, derivation, password, key }: Values<typeof properties>): Scheme {
  if (derivation === 'NONE') return rawKeyScheme(AES[algorithm]!, key!);
  const text = password!.reveal().normalize('NFC');
  if (derivation === 'NIFI_LEGACY' || derivation === 'OPENSSL_EVP_BYTES_TO_KEY')
    return legacyScheme(algorithm as LegacyAlgorithm, text, derivation === 'NIFI_LEGACY' ? 'nifi' : 'openssl');
  return passwordScheme(AES[algorithm]!, text, derivation);
}

const keyingAttributes = ({ iv, salt, saltText }: Keying): AttributeChanges => ({
  'encryptcontent.iv': iv.toString('hex'),
  'encryptcontent.iv_length': iv.length,
  'encryptcontent.salt': salt?.toString('hex'),
  'encryptcontent.salt_length': salt?.length,
  'encryptcontent.kdf_salt': saltText,
  'encryptcontent.kdf_salt_length': saltText?.length,
});

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.EncryptContent',
  summary: "Encrypts or decrypts the content with a key or a password, in NiFi 1's formats. NiFi 2 no longer has it.",
  differences: [
    'With Argon2, Bcrypt, PBKDF2 or Scrypt, a key is derived once for a run, and each FlowFile gets its own IV. NiFi derives one for each FlowFile.',
  ],
  properties,
  relationships: ['success', 'failure'],
  writes: {
    'encryptcontent.action': '`encrypted` or `decrypted`.',
    'encryptcontent.algorithm': 'The algorithm.',
    'encryptcontent.kdf': 'The key derivation function.',
    'encryptcontent.timestamp': 'When it was done, in UTC.',
    'encryptcontent.iv': 'The IV in hexadecimal, with `iv_length`.',
    'encryptcontent.salt': 'The salt in hexadecimal, with `salt_length`.',
    'encryptcontent.kdf_salt': 'The salt with the costs of its function, with `kdf_salt_length`.',
    'encryptcontent.plaintext_length': 'The size before encryption.',
    'encryptcontent.cipher_text_length': 'The size after encryption.',
  },

  migrate({ properties: given }) {
    // Before NiFi 0.5 there was only the one function, and no property for it.
    if (String(given.get('Encryption Algorithm')) in LEGACY_ALGORITHMS && !given.has('Key Derivation Function'))
      given.set('Key Derivation Function', 'NIFI_LEGACY');
  },

  async validate(settings, validation) {
    const { mode, algorithm, derivation, password, key, weak } = settings;
    if (PGP_ALGORITHMS.includes(algorithm)) return validatePgp(settings, validation);
    if (!(derivation === 'NONE' ? key : password))
      validation.error(
        `"${properties[derivation === 'NONE' ? 'key' : 'password'].name}" is required. Give it with --set.`,
        'missing-secret',
      );
    const isLegacy = derivation === 'NIFI_LEGACY' || derivation === 'OPENSSL_EVP_BYTES_TO_KEY';
    const fitting = isLegacy ? 'NONE, ARGON2, BCRYPT, PBKDF2 or SCRYPT' : 'NIFI_LEGACY or OPENSSL_EVP_BYTES_TO_KEY';
    if (isLegacy === algorithm in AES) validation.error(`${algorithm} needs the "Key Derivation Function" ${fitting}.`);
    if (key && !isHexKey(key)) validation.error('"Raw Key (hexadecimal)" must be 32, 48 or 64 hexadecimal digits.');
    if (mode === 'Encrypt' && weak !== 'allowed' && password && password.reveal().length < SHORTEST_PASSWORD)
      validation.error(
        `"Password" needs ${SHORTEST_PASSWORD} characters, unless "Allow insecure cryptographic modes" is "allowed".`,
      );
  },

  async create(settings, context) {
    const { algorithm, derivation } = settings;
    if (PGP_ALGORITHMS.includes(algorithm)) return (await import('./pgp.ts')).pgpTransform(settings, context);
    const scheme = schemeOf(settings);
    const encrypts = settings.mode === 'Encrypt';
    return async function* (flowFile, to) {
      try {
        const input = flowFile.content;
        const keying = await (encrypts ? scheme.fresh() : scheme.read(input.slice(0, LONGEST_HEADER).bytes()));
        const output = yield* encrypts ? encrypt(input, keying, context.newContent()) : decrypt(input, keying, context);
        to.success(
          flowFile.withContent(output).withAttributes({
            ...keyingAttributes(keying),
            'encryptcontent.action': encrypts ? 'encrypted' : 'decrypted',
            'encryptcontent.algorithm': algorithm,
            'encryptcontent.kdf': derivation,
            'encryptcontent.timestamp': new Date(ambient.now()).toISOString().replace('T', ' ').replace('Z', ' +0000'),
            'encryptcontent.plaintext_length': (encrypts ? input : output).size,
            'encryptcontent.cipher_text_length': (encrypts ? output : input).size,
            ...(encrypts && derivation === 'PBKDF2' && { 'encryptcontent.pbkdf2_iterations': PBKDF2_ITERATIONS }),
          }),
        );
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});
