import type { ObjectCannedACL, PutObjectRequest } from '@aws-sdk/client-s3';
import { didYouMean, property, type FlowFile, type PerFlowFile, type Property, type Values } from '@headrace/sdk';

const CANNED: Readonly<Record<string, ObjectCannedACL>> = {
  Private: 'private',
  PublicRead: 'public-read',
  PublicReadWrite: 'public-read-write',
  AuthenticatedRead: 'authenticated-read',
  AwsExecRead: 'aws-exec-read',
  BucketOwnerRead: 'bucket-owner-read',
  BucketOwnerFullControl: 'bucket-owner-full-control',
};

function parseCanned(text: string): ObjectCannedACL | undefined {
  const name = text.trim();
  const found = Object.entries(CANNED).find((names) => names.includes(name));
  // The last applies only to buckets.
  if (found || name === '' || name === 'LogDeliveryWrite') return found?.[1];
  throw new Error(`expected one of ${Object.keys(CANNED).join(', ')}.${didYouMean(name, Object.keys(CANNED))}`);
}

function parseGrantees(text: string): string | undefined {
  const users = text.split(',').flatMap((user) => user.trim() || []);
  if (text.includes('"')) throw new Error('expected user ids or e-mail addresses, without quotes');
  return users.map((user) => `${user.includes('@') ? 'emailAddress' : 'id'}="${user}"`).join(', ') || undefined;
}

const grant = (name: string, attribute: string): Property<PerFlowFile<string | undefined>> =>
  property.parsed(`${name} User List`, parseGrantees, {
    default: `\${s3.permissions.${attribute}.users}`,
    expressions: 'flowfile',
    description: 'User ids or e-mail addresses, separated by commas.',
  });

export const accessProperties = {
  fullControl: grant('FullControl', 'full'),
  read: grant('Read Permission', 'read'),
  readAcl: grant('Read ACL', 'readacl'),
  writeAcl: grant('Write ACL', 'writeacl'),
  canned: property.parsed('Canned ACL', parseCanned, {
    default: '${s3.permissions.cannedacl}',
    formerly: 'canned-acl',
    expressions: 'flowfile',
    description: `One of ${Object.keys(CANNED).join(', ')}.`,
  }),
};

export const accessFor = (
  settings: Omit<Values<typeof accessProperties>, 'dynamic'>,
  flowFile: FlowFile,
): Partial<PutObjectRequest> => ({
  GrantFullControl: settings.fullControl(flowFile),
  GrantRead: settings.read(flowFile),
  GrantReadACP: settings.readAcl(flowFile),
  GrantWriteACP: settings.writeAcl(flowFile),
  ACL: settings.canned(flowFile),
});
