import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { Certificates } from '../certificates.ts';
import { startBroker, type Broker } from './broker.ts';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';

export interface Mosquitto extends Broker {
  /** It asks for a client certificate. */
  readonly tlsPort: number;
  readonly webSocketPort: number;
}

/**
 * Debian's Mosquitto. It admits guests, and the user `me` with the password `broker-password`. With `isReadOnly` nobody
 * may publish; that is no default, as 2.0.11 with any access list queues nothing for sessions restored from disk.
 */
export async function startMosquitto({ server, ca }: Certificates, { isReadOnly = false } = {}): Promise<Mosquitto> {
  const [port, tlsPort, webSocketPort] = [await freePort(), await freePort(), await freePort()];
  const start = (folder: string) => {
    const [users, rights, settings] = [join(folder, 'users'), join(folder, 'rights'), join(folder, 'mosquitto.conf')];
    execFileSync('mosquitto_passwd', ['-b', '-c', users, 'me', 'broker-password']);
    writeFileSync(rights, 'topic read #\n');
    const lines = [
      `user ${userInfo().username}`,
      'allow_anonymous true',
      `password_file ${users}`,
      isReadOnly ? `acl_file ${rights}` : '',
      'persistence true',
      `persistence_location ${folder}/`,
      'max_queued_messages 0',
      'set_tcp_nodelay true',
      `listener ${webSocketPort} 127.0.0.1`,
      'protocol websockets',
      'socket_domain ipv4',
      `listener ${tlsPort} 127.0.0.1`,
      `cafile ${ca.certFile}`,
      `certfile ${server.certFile}`,
      `keyfile ${server.keyFile}`,
      'require_certificate true',
      `listener ${port} 127.0.0.1`,
    ];
    writeFileSync(settings, `${lines.join('\n')}\n`);
    return startServer(port, '/usr/sbin/mosquitto', ['-c', settings]);
  };
  // It writes its sessions to disk only when it is asked to stop.
  return { ...(await startBroker(port, start, 'SIGTERM')), tlsPort, webSocketPort };
}
