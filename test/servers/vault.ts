import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Certificates } from '../certificates.ts';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

export interface Vault {
  readonly url: string;
  /** A second listener, which demands a client certificate. */
  readonly tlsUrl: string;
  readonly token: string;
  /** Posts to the API as root, and returns the reply. */
  post<Reply>(path: string, body?: object): Promise<Reply>;
  stop(): Promise<void>;
}

/** A development server, with its data in memory. */
export async function startVault({ folder, ca, server: identity }: Certificates): Promise<Vault> {
  const [port, tlsPort] = [await freePort(), await freePort()];
  const [url, token, config] = [`http://127.0.0.1:${port}`, 'test-root-token', join(folder, 'vault.json')];
  const tcp = {
    address: `127.0.0.1:${tlsPort}`,
    tls_cert_file: identity.certFile,
    tls_key_file: identity.keyFile,
    tls_client_ca_file: ca.certFile,
    tls_require_and_verify_client_cert: true,
  };
  writeFileSync(config, JSON.stringify({ listener: [{ tcp }], disable_clustering: true }));
  const args = [
    'server',
    '-dev',
    '-dev-no-store-token',
    `-dev-root-token-id=${token}`,
    `-dev-listen-address=127.0.0.1:${port}`,
  ];
  const env = { HOME: folder, PATH: process.env.PATH, CHECKPOINT_DISABLE: '1' };
  const server = await startServer(port, toolPath('vault', 'bin', 'vault'), [...args, `-config=${config}`], { env });

  async function post<Reply>(path: string, body: object = {}): Promise<Reply> {
    for (let attempt = 0; ; attempt++, await sleep(100)) {
      const response = await fetch(`${url}/v1/${path}`, {
        method: 'POST',
        headers: { 'x-vault-token': token },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (response.ok) return JSON.parse(text || '{}') as Reply;
      // The server, and then each new engine, takes a moment to get ready.
      if (attempt === 100) throw new Error(`Vault answered ${response.status} for ${path}: ${text}`);
    }
  }
  return { url, tlsUrl: `https://127.0.0.1:${tlsPort}`, token, post, stop: () => server.stop() };
}
