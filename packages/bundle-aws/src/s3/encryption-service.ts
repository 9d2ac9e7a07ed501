import type { PutObjectRequest } from '@aws-sdk/client-s3';
import { defineService, property, serviceType, takeSetting } from '@headrace/sdk';

export interface S3Encryption {
  readonly strategy: string;
  /** For the request that makes an object. */
  readonly creating?: Pick<PutObjectRequest, 'ServerSideEncryption' | 'SSEKMSKeyId'>;
  /** For every request that carries its content, in either direction. */
  readonly customerKey?: Pick<PutObjectRequest, 'SSECustomerAlgorithm' | 'SSECustomerKey'>;
}

const S3Encryption = serviceType<S3Encryption>('AmazonS3EncryptionService');

export const encryptionProperty = property.service('Encryption Service', S3Encryption, {
  formerly: 'encryption-service',
});

const CLIENT_SIDE =
  "The envelope format of AWS's Java encryption client is not supported. Use a server-side strategy, or EncryptContent.";

export default defineService({
  type: 'org.apache.nifi.processors.aws.s3.encryption.StandardS3EncryptionService',
  summary: 'Has S3 encrypt objects, with its own key, one in KMS, or yours.',
  provides: [S3Encryption],
  properties: {
    strategy: property.oneOf(
      'Encryption Strategy',
      { NONE: 'None', SSE_S3: 'Server-side S3', SSE_KMS: 'Server-side KMS', SSE_C: 'Server-side Customer Key' },
      { default: 'NONE', formerly: 'encryption-strategy', unsupported: { CSE_KMS: CLIENT_SIDE, CSE_C: CLIENT_SIDE } },
    ),
    kmsKey: property.secret('KMS Key ID', {
      required: true,
      expressions: 'environment',
      when: { strategy: ['SSE_KMS'] },
    }),
    key: property.secret('Key Material', {
      required: true,
      expressions: 'environment',
      when: { strategy: ['SSE_C'] },
      description: '32 bytes, in Base64.',
    }),
  },

  migrate(settings) {
    const key = takeSetting(settings, 'key-id-or-key-material', 'Key ID or Key Material');
    if (key) settings.properties.set('KMS Key ID', key).set('Key Material', key);
    // Only the client-side strategies read these.
    takeSetting(settings, 'kms-region', 'KMS Region', 'Commitment Policy');
  },

  validate({ key }, validation) {
    if (key && Buffer.from(key.reveal(), 'base64').length !== 32)
      validation.error('"Key Material" must be 32 bytes, in Base64.');
  },

  create({ strategy, kmsKey, key }): S3Encryption {
    if (key) return { strategy, customerKey: { SSECustomerAlgorithm: 'AES256', SSECustomerKey: key.reveal().trim() } };
    if (kmsKey) return { strategy, creating: { ServerSideEncryption: 'aws:kms', SSEKMSKeyId: kmsKey.reveal() } };
    return { strategy, creating: strategy === 'SSE_S3' ? { ServerSideEncryption: 'AES256' } : undefined };
  },
});
