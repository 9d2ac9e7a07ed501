import { describeError, didYouMean, TlsContext, type ProcessorContext, type Transaction } from '@headrace/sdk';
import { createClient, type HttpClient } from '../client/client.ts';
import { jsonOf, type Send } from '../client/exchange.ts';
import { headerValue } from '../headers.ts';
import type { PortValues } from './properties.ts';
import { refusal, Transfer } from './transfer.ts';

/** How long we trust what the remote told of its ports and nodes. */
const DIRECTORY_LIFETIME = 60_000;

type Direction = 'input' | 'output';

interface Directory {
  readonly portId: string;
  /** The API of each node. */
  readonly nodes: string[];
  /** The address that we were given. The nodes may go by names that do not reach them from here. */
  readonly entrance: string;
  readonly expiresAt: number;
}

interface Controller {
  readonly remoteSiteHttpListeningPort?: number | null;
  readonly inputPorts?: readonly { readonly id: string; readonly name: string }[];
  readonly outputPorts?: Controller['inputPorts'];
}

/** A port of a remote NiFi, on all the nodes of its cluster. */
export class RemotePort {
  readonly close: () => Promise<void>;
  private readonly direction: Direction;
  private readonly values: PortValues;
  private readonly context: ProcessorContext;
  private readonly send: Send;
  private directory: Directory | undefined;
  private turn = 0;

  private constructor(direction: Direction, values: PortValues, context: ProcessorContext, client: HttpClient) {
    this.direction = direction;
    this.values = values;
    this.context = context;
    this.close = client.close;
    const handshake = Object.entries({
      'protocol-version': 1,
      'use-compression': values.compresses,
      'request-expiration': Math.ceil(values.timeout),
      'batch-count': values.batchCount,
      'batch-size': values.batchSize,
      'batch-duration': values.batchDuration && Math.ceil(values.batchDuration),
    }).flatMap(([name, value]) => (value ? [`x-nifi-site-to-site-${name}`, String(value)] : []));
    this.send = (request) => {
      const accept = headerValue(request.headers, 'accept') ? [] : ['Accept', 'application/json'];
      return client.send({ ...request, headers: [...request.headers, ...accept, ...handshake] });
    };
  }

  /** Opens no connection yet. */
  static async create(direction: Direction, values: PortValues, context: ProcessorContext): Promise<RemotePort> {
    const { tls = context.facility(TlsContext), proxy, timeout } = values;
    const client = await createClient({ tls, proxy, http2: 'disabled', connectTimeout: timeout, readTimeout: timeout });
    return new RemotePort(direction, values, context, client);
  }

  get nodeCount(): number {
    return this.directory?.nodes.length || 1;
  }

  get id(): string | undefined {
    return this.directory?.portId;
  }

  /** On the next node in turn that will have it. A node that will not is left out until we ask for the nodes again. */
  async begin(transaction: Transaction): Promise<Transfer> {
    if (!this.directory || this.directory.expiresAt < Date.now()) this.directory = await this.lookUp(transaction);
    const { nodes, entrance, portId } = this.directory;
    const on = (api: string): Promise<Transfer> =>
      Transfer.begin(
        this.send,
        `${api}/data-transfer/${this.direction}-ports/${encodeURIComponent(portId)}`,
        transaction,
      );
    while (nodes.length > 0) {
      const index = this.turn++ % nodes.length;
      try {
        return await on(nodes[index]!);
      } catch (error) {
        transaction.signal.throwIfAborted();
        this.context.log.warn(`Leaving out the node ${nodes.splice(index, 1)[0]}: ${describeError(error)}`);
      }
    }
    return on(entrance).catch((error: unknown) => {
      this.directory = undefined;
      throw error;
    });
  }

  private async lookUp(transaction: Transaction): Promise<Directory> {
    const failures: unknown[] = [];
    for (const entrance of this.values.urls) {
      try {
        return await this.lookUpAt(entrance, transaction);
      } catch (error) {
        failures.push(error);
      }
    }
    throw new Error(`The remote port cannot be reached: ${failures.map(describeError).join(' ')}`);
  }

  private async lookUpAt(entrance: string, transaction: Transaction): Promise<Directory> {
    const get = async (path: string): Promise<Readonly<Record<string, unknown>>> => {
      const response = await this.send({ method: 'GET', url: new URL(entrance + path), headers: [], transaction });
      if (response.status !== 200) throw refusal(response);
      return jsonOf(response);
    };
    const controller = (await get('/site-to-site')).controller as Controller | undefined;
    if (!controller) throw new Error(`${entrance} is not the API of a NiFi.`);
    if (controller.remoteSiteHttpListeningPort == null) {
      throw new Error(
        `${entrance} does not offer Site-to-Site over HTTP. Set nifi.remote.input.http.enabled=true there.`,
      );
    }
    const { portId, portName } = this.values;
    const ports = controller[`${this.direction}Ports`] ?? [];
    const port = ports.find(({ id }) => id === portId) ?? ports.find(({ name }) => name === portName);
    if (!port) {
      const hint = didYouMean(
        portName,
        ports.map(({ name }) => name),
      );
      throw new Error(`${entrance} has no ${this.direction} port "${portName}" that this client may use.${hint}`);
    }
    const peers = ((await get('/site-to-site/peers')).peers ?? []) as { hostname: string; port: number }[];
    // The scheme stays ours, so that a remote cannot turn TLS off.
    const { protocol } = new URL(entrance);
    const nodes = peers.map(({ hostname, port }) => `${protocol}//${hostname}:${port}/nifi-api`);
    return { portId: port.id, nodes, entrance, expiresAt: Date.now() + DIRECTORY_LIFETIME };
  }
}
