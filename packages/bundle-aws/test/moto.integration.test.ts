import { readFileSync } from 'node:fs';
import { S3 } from '@aws-sdk/client-s3';
import { SecretsManager } from '@aws-sdk/client-secrets-manager';
import { runChain } from '@headrace/testing';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { provide, writeTemporary } from '../../../test/parameter-providers.ts';
import { startMoto, type AwsServer } from '../../../test/servers/aws.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { bench } from '../../headrace/test/pipeline-kit.ts';
import { awsSecretResolver } from '../src/secret-resolver/index.ts';

const TEMPLATE = readFileSync(new URL('../../../conf/bootstrap-aws.conf', import.meta.url), 'utf8');
let moto: AwsServer;

beforeAll(async () => {
  moto = await startMoto();
  const client = new SecretsManager({ ...moto });
  const secrets = {
    ABC: '{"foo": "foo-of-abc", "long": 12345678901234567890, "unset": null, "nested": {"a": 1}}',
    Default: '{"foo": "foo-of-default", "bar": "bar-of-default"}',
    MappedSecretName: '{"baz": "baz-of-mapped"}',
    Plain: 'just-some-text',
  };
  for (const [Name, SecretString] of Object.entries(secrets)) await client.createSecret({ Name, SecretString });
});
afterAll(() => moto.stop());

function load(contexts: Record<string, string[]>, endpoint = moto.endpoint) {
  const { accessKeyId, secretAccessKey } = moto.credentials;
  const file = `${TEMPLATE}aws.access.key.id=${accessKeyId}\naws.secret.access.key=${secretAccessKey}\naws.region=${moto.region}\naws.endpoint=${endpoint}`;
  const provider = {
    name: 'AWS SecretsManager Provider',
    type: 'org.apache.nifi.stateless.parameter.AwsSecretsManagerParameterValueProvider',
    'properties.aws-credentials-file': writeTemporary('bootstrap-aws.conf', file),
    'properties.default-secret-name': 'Default',
    'properties.MyContextName': 'MappedSecretName',
  };
  return provide(provider, contexts);
}

const settings = () => ({
  AWS_SECRET_MANAGER_ACCESS_KEY: moto.credentials.accessKeyId,
  AWS_SECRET_MANAGER_SECRET_KEY: moto.credentials.secretAccessKey,
  AWS_SECRET_MANAGER_ENDPOINT: moto.endpoint,
});

test("a context's secret, a mapped secret and the default secret", async () => {
  expect(await load({ ABC: ['foo', 'bar', 'long', 'unset'], MyContextName: ['baz'], 'No Secret': ['foo'] })).toEqual({
    problems: [],
    values: {
      'ABC:foo': 'foo-of-abc',
      'ABC:bar': 'bar-of-default',
      'ABC:long': '12345678901234567890',
      'ABC:unset': 'from the flow',
      'MyContextName:baz': 'baz-of-mapped',
      'No Secret:foo': 'foo-of-default',
    },
  });
});

test('a secret of the wrong shape is an error that does not quote it', async () => {
  const { message } = (await load({ Plain: ['foo'] })).problems[0]!;
  expect(message).toContain('is not a JSON object');
  expect(message).not.toContain('just-some-text');
  expect((await load({ ABC: ['nested'] })).problems[0]!.message).toContain('is a list or an object');
});

test('the resolver gives whole secrets, in its region', async () => {
  expect(await awsSecretResolver(settings())('Plain')).toBe('just-some-text');
  expect(await awsSecretResolver(settings())('Absent')).toBeUndefined();
  expect(await awsSecretResolver({ ...settings(), AWS_DEFAULT_REGION: 'eu-west-1' })('Plain')).toBeUndefined();
  await expect(awsSecretResolver({ ...settings(), AWS_SECRET_MANAGER_SECRET_KEY: '' })('Plain')).rejects.toThrow(
    'Set both',
  );
});

test('YAML pipelines write to S3 and read it back, with a key from Secrets Manager', async () => {
  await new S3({ ...moto, forcePathStyle: true }).createBucket({ Bucket: 'yaml' });
  const s3 = (secretKey: string) =>
    `s3: { bucket: yaml, prefix: in/, endpoint: "${moto.endpoint}", credentials: { accessKey: "\${aws:Absent:test-access}", secretKey: "${secretKey}" } }`;
  const pipeline = (source: string, sink: string) => `version: 1\nname: test\nsource:\n  ${source}\nsink:\n  ${sink}\n`;
  const { run, written } = bench();
  const options = { environment: settings() };
  await run(pipeline('collection: { elements: ["id:${aws:Plain}"] }', s3('${aws:Plain}')), options);
  await run(pipeline(s3('${secret:aws:Plain}'), 'file: { dirPath: "${out}" }'), options);
  expect(written().join().trim()).toBe('id:just-some-text');
  await expect(run(pipeline(s3('${aws:Absent}'), 'blackhole: {}'), options)).rejects.toThrow('Absent');
});

test('a role is assumed, and S3 is asked to encrypt with a KMS key', async () => {
  const s3 = new S3({ ...moto, forcePathStyle: true });
  await s3.createBucket({ Bucket: 'roles' });
  const credentials = {
    'Access Key ID': moto.credentials.accessKeyId,
    'Secret Access Key': moto.credentials.secretAccessKey,
    'Assume Role ARN': 'arn:aws:iam::111122223333:role/writer',
    'Assume Role Session Name': 'test',
    'Assume Role STS Endpoint Override': moto.endpoint,
  };
  const properties = {
    Bucket: 'roles',
    'Endpoint Override URL': moto.endpoint,
    'AWS Credentials Provider Service': 'credentials',
    'Encryption Service': 'encryption',
    'Canned ACL': 'PublicRead',
  };
  const { ports } = await runChain({
    services: {
      credentials: { type: 'AWSCredentialsProviderControllerService', properties: credentials },
      encryption: {
        type: 'StandardS3EncryptionService',
        properties: { 'encryption-strategy': 'SSE_KMS', 'key-id-or-key-material': 'test-kms-key' },
      },
    },
    steps: [{ type: 'PutS3Object', properties }],
    inputs: ['data'],
  });
  expect(ports['1.success']![0]!.attributes).toMatchObject({
    's3.sseAlgorithm': 'aws:kms',
    's3.encryptionStrategy': 'SSE_KMS',
  });
  const { Grants } = await s3.getObjectAcl({ Bucket: 'roles', Key: 'input.dat' });
  expect(Grants!.map(({ Permission }) => Permission)).toContain('READ');
  const { sts } = (await (await fetch(`${moto.endpoint}/moto-api/data.json`)).json()) as { sts: object };
  expect(JSON.stringify(sts)).toContain('role/writer');
});

test('a store that is out of reach or denies access is an error', async () => {
  const unreachable = await load({ ABC: ['foo'] }, `http://127.0.0.1:${await freePort()}`);
  expect(unreachable.problems[0]!.message).toContain('ECONNREFUSED');

  const checkAfter = (requests: string) =>
    fetch(`${moto.endpoint}/moto-api/reset-auth`, { method: 'POST', body: requests });
  await checkAfter('0');
  onTestFinished(async () => void (await checkAfter('inf')));
  expect((await load({ ABC: ['foo'] })).problems[0]!.message).toContain('did not give the secret "ABC"');
  await expect(awsSecretResolver(settings())('Plain')).rejects.toThrow('did not give the secret "Plain"');
});
