import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { serviceType } from '@headrace/sdk';

export interface AwsCredentials {
  /** To spread into the configuration of any AWS client. Empty for the SDK's default chain. */
  readonly options: Pick<S3ClientConfig, 'credentials' | 'signer'>;
}

export const AwsCredentials = serviceType<AwsCredentials>('AwsCredentialsProviderService');
