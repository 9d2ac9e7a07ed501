import { request } from 'node:http';
import type { Socket } from 'node:net';
import { errorCode } from '@headrace/sdk';
import type { ProxyServer } from '@headrace/sdk/proxy';
import { basicCredentials } from '../headers.ts';

export async function openTunnel(proxy: ProxyServer, host: string, port: number, timeout: number): Promise<Socket> {
  try {
    return await (proxy.type === 'HTTP' ? throughHttp : throughSocks)(proxy, host, port, timeout);
  } catch (cause) {
    const message = `The proxy ${proxy.host}:${proxy.port} gave no connection to ${host}:${port}`;
    throw Object.assign(new Error(message, { cause }), { code: errorCode(cause) });
  }
}

function throughHttp(proxy: ProxyServer, host: string, port: number, timeout: number): Promise<Socket> {
  const path = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const headers = {
    Host: path,
    ...(proxy.username && { 'Proxy-Authorization': basicCredentials(proxy.username, proxy.password) }),
  };
  return new Promise((resolve, reject) => {
    const asking = request({
      host: proxy.host,
      port: proxy.port,
      method: 'CONNECT',
      path,
      headers,
      timeout,
      agent: false,
    })
      .on('timeout', () =>
        asking.destroy(Object.assign(new Error('It did not answer in time.'), { code: 'ETIMEDOUT' })),
      )
      .on('error', reject)
      .on('connect', ({ statusCode, statusMessage }, socket, head) => {
        if (statusCode === 200) {
          // Some protocols start with a greeting from the server.
          if (head.length > 0) socket.unshift(head);
          resolve(socket.setTimeout(0));
        } else {
          socket.destroy();
          reject(new Error(`It answered ${statusCode} ${statusMessage}.`));
        }
      })
      .end();
  });
}

async function throughSocks(proxy: ProxyServer, host: string, port: number, timeout: number): Promise<Socket> {
  const { SocksClient } = await import('socks');
  const { socket } = await SocksClient.createConnection({
    command: 'connect',
    destination: { host, port },
    timeout: timeout || undefined,
    proxy: {
      host: proxy.host,
      port: proxy.port,
      type: proxy.type === 'SOCKS4' ? 4 : 5,
      userId: proxy.username,
      password: proxy.password?.reveal(),
    },
  });
  return socket;
}
