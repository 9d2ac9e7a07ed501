import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { distinguishedName, type TlsContext } from '@headrace/sdk';
import type { ProxyConfiguration } from '@headrace/sdk/proxy';
import { buildConnector } from 'undici';

export interface ConnectionSettings {
  readonly tls?: TlsContext | undefined;
  readonly proxy?: ProxyConfiguration | undefined;
  readonly connectTimeout: number;
  /** `allowed`, the default, is agreed in the TLS handshake. `required` also speaks it without TLS. */
  readonly http2?: 'disabled' | 'allowed' | 'required';
  readonly keepAlive?: boolean;
  readonly noDelay?: boolean;
}

/** Opens connections, through the proxy if there is one, and tells `onCertificate` whom each host proved to be. */
export function connectorFor(
  { tls, proxy, connectTimeout, http2 = 'allowed', keepAlive = true, noDelay = true }: ConnectionSettings,
  onCertificate: (host: string, subject: string) => void,
): buildConnector.connector {
  const connect = buildConnector({
    ...tls?.options,
    timeout: connectTimeout,
    allowH2: http2 !== 'disabled',
    keepAlive,
  });

  async function open(target: buildConnector.Options): Promise<Socket> {
    const isSecure = target.protocol === 'https:';
    const server = proxy?.server;
    // Plain requests are addressed to an HTTP proxy itself, and need no tunnel.
    const tunnel =
      server && (isSecure || server.type !== 'HTTP')
        ? await server.connect(target.hostname, Number(target.port) || (isSecure ? 443 : 80), connectTimeout)
        : undefined;
    const socket =
      tunnel && !isSecure
        ? tunnel
        : await new Promise<Socket>((resolve, reject) =>
            connect({ ...target, httpSocket: tunnel }, (error, opened) => (error ? reject(error) : resolve(opened))),
          );
    if (isSecure) {
      // A resumed session shows no certificate.
      const certificate = (socket as TLSSocket).getPeerX509Certificate();
      if (certificate) onCertificate(target.host!, distinguishedName(certificate.subject));
      if (http2 === 'required' && (socket as TLSSocket).alpnProtocol !== 'h2') {
        socket.destroy();
        throw new Error(`${target.host} does not offer HTTP/2.`);
      }
    } else if (http2 === 'required') {
      Object.assign(socket, { alpnProtocol: 'h2' });
    }
    return socket.setNoDelay(noDelay);
  }

  return (target, done) =>
    void open(target).then(
      (socket) => done(null, socket),
      (error: Error) => done(error, null),
    );
}
