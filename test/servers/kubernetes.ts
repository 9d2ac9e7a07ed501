import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { makeCertificates } from '../certificates.ts';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

const TOKEN = 'the-token-of-this-test';
const READY_TIMEOUT = 120_000;

export interface Kubernetes {
  /** Runs Helm against this server, and returns what it prints. */
  helm(...args: string[]): Promise<string>;
  read(path: string): Promise<unknown>;
  stop(): Promise<void>;
}

/** An API server with its etcd. It has no nodes or controllers, so it checks and stores objects but runs none. */
export async function startKubernetes(): Promise<Kubernetes> {
  const { folder, ca, server, client, remove } = makeCertificates();
  const [port, etcdPort, peerPort] = [await freePort(), await freePort(), await freePort()];
  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${etcdPort}`, `http://127.0.0.1:${peerPort}`];
  const flags = (values: Record<string, unknown>): string[] =>
    Object.entries(values).map((pair) => `--${pair.join('=')}`);
  writeFileSync(join(folder, 'tokens'), `${TOKEN},test,test,system:masters\n`);

  const etcd = await startServer(
    etcdPort,
    toolPath('kubernetes', 'bin', 'etcd'),
    flags({
      'data-dir': join(folder, 'etcd'),
      'listen-client-urls': etcdUrl,
      'advertise-client-urls': etcdUrl,
      'listen-peer-urls': peerUrl,
    }),
  );
  const api = await startServer(
    port,
    toolPath('kubernetes', 'bin', 'kube-apiserver'),
    flags({
      'etcd-servers': etcdUrl,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'endpoint-reconciler-type': 'none',
      'secure-port': port,
      'tls-cert-file': server.certFile,
      'tls-private-key-file': server.keyFile,
      'token-auth-file': join(folder, 'tokens'),
      'service-account-issuer': 'https://example.org',
      'service-account-key-file': client.certFile,
      'service-account-signing-key-file': client.keyFile,
      'service-cluster-ip-range': '10.0.0.0/24',
    }),
  );

  async function stop(): Promise<void> {
    await api.stop();
    await etcd.stop();
    remove();
  }

  const url = `https://127.0.0.1:${port}`;
  const read = (path: string): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const options = { ca: ca.cert, headers: { authorization: `Bearer ${TOKEN}` } };
      get(url + path, options, (response) => resolve(json(response))).on('error', reject);
    });
  const isReady = async (): Promise<boolean> =>
    ((await read('/api/v1/namespaces/default/services/kubernetes').catch(() => ({}))) as { kind?: string }).kind ===
    'Service';
  for (const deadline = Date.now() + READY_TIMEOUT; !(await isReady()); await sleep(250)) {
    if (Date.now() < deadline) continue;
    await stop();
    throw new Error(`The API server did not get ready:\n${api.output()}`);
  }

  const env = { HOME: folder, HELM_KUBEAPISERVER: url, HELM_KUBETOKEN: TOKEN, HELM_KUBECAFILE: ca.certFile };
  return {
    read,
    helm: async (...args) => (await promisify(execFile)(toolPath('helm', 'bin', 'helm'), args, { env })).stdout,
    stop,
  };
}
