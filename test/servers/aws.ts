import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

const READY_TIMEOUT = 90_000;

export interface AwsServer {
  readonly endpoint: string;
  readonly region: string;
  readonly credentials: { readonly accessKeyId: string; readonly secretAccessKey: string };
  /** Also deletes the data. */
  stop(): Promise<void>;
}

const account = {
  region: 'us-east-1',
  credentials: { accessKeyId: 'headrace-test-access', secretAccessKey: 'headrace-test-secret' },
};

/** Whatever a test gets wrong, no client in this process or its children finds real credentials or leaves the machine. */
function confineClients(endpoint: string): void {
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
  Object.assign(process.env, {
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_ENDPOINT_URL: endpoint,
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  });
}

/** moto, which stands in for Secrets Manager, STS and the rest of AWS. */
export async function startMoto(): Promise<AwsServer> {
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  confineClients(endpoint);
  const server = await startServer(port, toolPath('moto', 'bin', 'moto_server'), ['-H', '127.0.0.1', '-p', `${port}`]);
  return { ...account, endpoint, stop: () => server.stop() };
}

/** SeaweedFS, a real object store that speaks S3. */
export async function startSeaweed(): Promise<AwsServer & { restart(): Promise<void> }> {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-seaweed-'));
  const { accessKeyId: accessKey, secretAccessKey: secretKey } = account.credentials;
  const identities = [
    { name: 'test', credentials: [{ accessKey, secretKey }], actions: ['Admin', 'Read', 'Write', 'List', 'Tagging'] },
    { name: 'anonymous', actions: ['Read:public'] },
  ];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  const ports = new Set<number>();
  while (ports.size < 8) ports.add(await freePort());
  const listeners = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const [port] = ports;
  const endpoint = `http://127.0.0.1:${port}`;
  confineClients(endpoint);
  const args = [
    ...'server -s3 -s3.config=s3.json -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.port.iceberg=0'.split(' '),
    ...'-master.telemetry=false -master.volumeSizeLimitMB=128 -volume.max=1000 -volume.preStopSeconds=0'.split(' '),
    ...'-master.peers=none -volume.minFreeSpace=0'.split(' '),
    `-s3.localSocket=${folder}/s3.sock`,
    `-filer.localSocket=${folder}/filer.sock`,
    ...[...ports].map((each, index) => `-${listeners[index]}=${each}`),
  ];
  const server = await startServer(port!, toolPath('seaweedfs', 'bin', 'weed'), args, { cwd: folder });

  /** The S3 port opens before there is a volume server to store anything. */
  async function hasStorage(): Promise<void> {
    const status = `http://127.0.0.1:${[...ports][2]}/dir/status`;
    for (const deadline = Date.now() + READY_TIMEOUT; Date.now() < deadline; await sleep(100))
      if ((await (await fetch(status)).text()).includes('"DataNodes":[{')) return;
    throw new Error('SeaweedFS has no volume server.');
  }

  await hasStorage();
  return {
    ...account,
    endpoint,
    restart: () => server.restart().then(hasStorage),
    stop: () => server.stop().then(() => rmSync(folder, { recursive: true })),
  };
}
