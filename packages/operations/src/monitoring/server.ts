import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { StartError } from '@headrace/engine';
import { describeError, type FlowStatus } from '@headrace/sdk';
import { Metrics } from './metrics.ts';

export interface MonitoringOptions {
  readonly port: number;
  /** 127.0.0.1 unless set. */
  readonly host?: string;
  readonly flow: string;
  /** Undefined until the flow has started. */
  status(): FlowStatus | undefined;
  isReady(): boolean;
}

export interface Monitoring {
  /** Pass it as the flow's `onTransaction`. */
  readonly onTransaction: Metrics['observe'];
  close(): Promise<void>;
}

function answer(response: ServerResponse, status: number, text: string, type = 'text/plain'): void {
  response.writeHead(status, { 'content-type': type }).end(text);
}

/** Serves `/metrics`, `/live` and `/ready`. */
export async function startMonitoring(options: MonitoringOptions): Promise<Monitoring> {
  const metrics = new Metrics(options.flow, options.status);
  const { registry } = metrics;
  const server = createServer(({ url = '' }, response) => {
    switch (url.split('?')[0]) {
      case '/live':
        return answer(response, 200, 'live\n');
      case '/ready':
        return options.isReady() ? answer(response, 200, 'ready\n') : answer(response, 503, 'not ready\n');
      case '/metrics':
        return void registry.metrics().then(
          (text) => answer(response, 200, text, registry.contentType),
          (error: unknown) => answer(response, 500, describeError(error)),
        );
      default:
        return answer(response, 404, 'There are /metrics, /live and /ready.\n');
    }
  });
  await once(server.listen(options.port, options.host ?? '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new StartError('The metrics server', error);
  });
  return {
    onTransaction: (report) => metrics.observe(report),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
