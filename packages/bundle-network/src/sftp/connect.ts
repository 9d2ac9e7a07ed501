import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ComponentContext } from '@headrace/sdk';
import ssh2, { type Algorithms, type SFTPWrapper } from 'ssh2';
import type { Session } from '../remote/session.ts';
import { HostKeys } from './known-hosts.ts';
import type { SftpValues } from './properties.ts';
import type { SftpLogin } from './protocol.ts';
import { Requests } from './requests.ts';
import { SftpSession } from './sftp-session.ts';

const KEEP_ALIVE = { keepaliveInterval: 5000, keepaliveCountMax: 5 };
const HOST_KEY_TYPES = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
  'ssh-rsa',
];

function readKey({ keyFile, passphrase }: SftpLogin): string | undefined {
  if (!keyFile) return undefined;
  const key = readFileSync(keyFile, 'utf8').trim();
  if (!/^-----BEGIN (?:ENCRYPTED )?PRIVATE KEY/.test(key)) return key;
  // The client does not read PKCS #8.
  const parsed = createPrivateKey({ key, passphrase: passphrase?.reveal() ?? '' });
  return parsed.export({ format: 'pem', type: parsed.asymmetricKeyType === 'rsa' ? 'pkcs1' : 'sec1' }) as string;
}

/** Exactly these, in this order, but for those that the client lacks. */
function only(names: readonly string[] | undefined): unknown {
  const exactly = (name: string): RegExp => new RegExp(`^${name.replace(/\W/g, '\\$&')}$`);
  return names?.length ? { remove: /./, append: names.map(exactly) } : undefined;
}

function algorithmsFor(values: SftpValues, hostKeys: HostKeys): Algorithms {
  const types = values.hostKeyTypes?.length ? values.hostKeyTypes : HOST_KEY_TYPES;
  return {
    cipher: only(values.ciphers),
    kex: only(values.exchanges),
    hmac: only(values.macs),
    serverHostKey: only(types.toSorted((a, b) => Number(hostKeys.knows(b)) - Number(hostKeys.knows(a)))),
    compress: values.compresses ? ['zlib@openssh.com', 'zlib', 'none'] : undefined,
  } as Algorithms;
}

export async function connect(
  login: SftpLogin,
  values: SftpValues,
  { workDirectory, log }: ComponentContext,
): Promise<Session> {
  const { host, port, username } = login;
  const password = login.password?.reveal();
  const privateKey = readKey(login);
  if (password === undefined && !privateKey) throw new Error('There is neither a Password nor a Private Key Path.');
  const hostKeys = new HostKeys(login, values, workDirectory);
  const sock = await values.proxy?.server?.connect(host, port, values.connectTimeout);
  const client = new ssh2.Client();
  const requests = new Requests(client, values.dataTimeout);
  try {
    await requests.ask<void>(undefined, (done) => {
      client
        .on('ready', () => done(undefined))
        .on('keyboard-interactive', (_name, _text, _language, prompts, answer) =>
          answer(prompts.map(({ echo }) => (echo ? '' : password!))),
        )
        .connect({
          host,
          port,
          sock,
          username,
          password,
          privateKey,
          passphrase: login.passphrase?.reveal(),
          tryKeyboard: password !== undefined,
          readyTimeout: values.connectTimeout,
          algorithms: algorithmsFor(values, hostKeys),
          ...(values.keepAlive && KEEP_ALIVE),
          hostVerifier(key: Buffer): boolean {
            try {
              hostKeys.check(key);
              return true;
            } catch (error) {
              requests.end(error);
              return false;
            }
          },
        })
        .setNoDelay(true);
    });
    const sftp = await requests.ask<SFTPWrapper>('start SFTP', (done) => client.sftp(done));
    sftp.on('error', (error: unknown) => requests.end(error)).on('close', () => requests.end());
    const home = await requests.ask<string>('find the home directory', (done) => sftp.realpath('.', done));
    return new SftpSession(sftp, requests, home, log);
  } catch (error) {
    requests.end(error);
    sock?.destroy();
    throw error;
  }
}
