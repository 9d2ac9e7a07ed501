import { property, type Secret, type Validation, type Values } from '@headrace/sdk';

export const PGP_ALGORITHMS = ['PGP', 'PGP_ASCII_ARMOR'];

/** AES with 128, 192 and 256 bits, by OpenPGP's numbers. */
const AES_CIPHERS = [7, 8, 9];
const encrypting = { algorithm: PGP_ALGORITHMS, mode: ['Encrypt'] };
const decrypting = { algorithm: PGP_ALGORITHMS, mode: ['Decrypt'] };

export const pgpProperties = {
  publicKeyring: property.resource('Public Keyring File', {}, { formerly: 'public-keyring-file', when: encrypting }),
  userId: property.text('Public Key User Id', {
    formerly: 'public-key-user-id',
    when: encrypting,
    description: "The recipient's whole user id, name or e-mail address.",
  }),
  privateKeyring: property.resource('Private Keyring File', {}, { formerly: 'private-keyring-file', when: decrypting }),
  passphrase: property.secret('Private Keyring Passphrase', {
    formerly: 'private-keyring-passphrase',
    expressions: 'environment',
    when: decrypting,
  }),
  pgpCipher: property.integer('PGP Symmetric Cipher', {
    formerly: 'pgp-symmetric-cipher',
    default: '7',
    when: encrypting,
    description:
      "7, 8 or 9, for AES with 128, 192 or 256 bits. A recipient's key may not allow it, and then AES-128 is used.",
  }),
};

export type PgpSettings = Values<typeof pgpProperties> & {
  readonly mode: 'Encrypt' | 'Decrypt';
  readonly algorithm: string;
  readonly password: Secret | undefined;
};

export async function validatePgp(settings: PgpSettings, validation: Validation): Promise<void> {
  const { publicKeyring, privateKeyring, userId, password, pgpCipher } = settings;
  if (!publicKeyring && !privateKeyring && !password)
    validation.error('PGP needs a keyring file or a "Password".', 'missing-secret');
  if (publicKeyring && !userId)
    validation.error('"Public Keyring File" needs a "Public Key User Id".', 'missing-property');
  if (!AES_CIPHERS.includes(pgpCipher))
    validation.error('"PGP Symmetric Cipher" must be AES: 7, 8 or 9.', 'unsupported-value');
  await import('./pgp.ts').catch(() =>
    validation.error('PGP needs the package openpgp. Install it beside Headrace.', 'missing-dependency'),
  );
}
