import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Certificates } from '../certificates.ts';
import { startBroker, type Broker } from './broker.ts';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';

/** Debian's RabbitMQ, with the user `guest`. It gets a port mapper of its own, so that none is left running. */
export async function startRabbitMq({ server }: Certificates): Promise<Broker & { readonly tlsPort: number }> {
  const [port, tlsPort, mapperPort, nodePort] = [
    await freePort(),
    await freePort(),
    await freePort(),
    await freePort(),
  ];
  const mapper = await startServer(mapperPort, 'epmd', ['-port', `${mapperPort}`, '-address', '127.0.0.1']);
  const broker = await startBroker(
    tlsPort,
    (folder) => {
      // Erlang terms load seconds sooner than the newer format.
      const tls = `{ssl_options, [{certfile, "${server.certFile}"}, {keyfile, "${server.keyFile}"}]}`;
      const listeners = `{tcp_listeners, [{"127.0.0.1", ${port}}]}, {ssl_listeners, [{"127.0.0.1", ${tlsPort}}]}`;
      writeFileSync(join(folder, 'rabbitmq.config'), `[{rabbit, [${listeners}, ${tls}]}].\n`);
      const env = {
        PATH: process.env.PATH,
        HOME: folder,
        LANG: 'C.UTF-8',
        ERL_EPMD_PORT: `${mapperPort}`,
        // The script then becomes the broker, so that a signal reaches it.
        RUNNING_UNDER_SYSTEMD: 'true',
        RABBITMQ_NODENAME: 'headrace@localhost',
        RABBITMQ_DIST_PORT: `${nodePort}`,
        RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS:
          '+S 1 +SDcpu 1 +SDio 1 +sbwt none +sbwtdcpu none +sbwtdio none -kernel inet_dist_use_interface {127,0,0,1}',
        RABBITMQ_CONFIG_FILE: join(folder, 'rabbitmq.config'),
        RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, 'plugins'),
        RABBITMQ_MNESIA_BASE: join(folder, 'data'),
        RABBITMQ_LOG_BASE: folder,
      };
      return startServer(tlsPort, '/usr/lib/rabbitmq/bin/rabbitmq-server', [], { env, cwd: folder });
    },
    'SIGTERM',
  ).catch(async (error: unknown) => {
    await mapper.stop();
    throw error;
  });
  return { ...broker, port, tlsPort, stop: () => broker.stop().finally(() => mapper.stop()) };
}
