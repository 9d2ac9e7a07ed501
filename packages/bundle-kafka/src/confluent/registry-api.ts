import { SchemaNotFoundError, type SchemaIdentifier } from '@headrace/records';
import { describeError, HeadraceError, type TlsContext } from '@headrace/sdk';
import { Agent, request } from 'undici';

const LARGEST_REPLY = 16 * 1024 * 1024;
const DEEPEST_REFERENCE = 32;

export interface RegistryAddress {
  readonly urls: readonly string[];
  readonly headers: Readonly<Record<string, string>>;
  readonly tls: TlsContext | undefined;
  readonly timeout: number;
}

interface Version {
  readonly subject: string;
  readonly version: number;
}

interface Registered extends Partial<Version> {
  readonly id?: number;
  readonly schema: string;
  readonly schemaType?: string;
  readonly references?: readonly (Version & { readonly name: string })[];
}

const versionPath = (subject: string, version: number | undefined): string =>
  `/subjects/${encodeURIComponent(subject)}/versions/${version ?? 'latest'}`;

/** Puts each referenced type in place where it is first named, as Avro wants it. */
function inline(type: unknown, unplaced: Map<string, unknown>, namespace: string | undefined): unknown {
  if (Array.isArray(type)) return type.map((option) => inline(option, unplaced, namespace));
  if (typeof type === 'string') {
    const name = unplaced.has(type) ? type : `${namespace}.${type}`;
    const definition = unplaced.get(name);
    return unplaced.delete(name) ? inline(definition, unplaced, undefined) : type;
  }
  const own = { ...(type as Record<string, unknown>) };
  for (const key of ['type', 'fields', 'items', 'values'])
    if (key in own) own[key] = inline(own[key], unplaced, (own.namespace as string | undefined) ?? namespace);
  return own;
}

/** The part of the registry's REST interface that reads Avro schemas. */
export class RegistryApi {
  private readonly address: RegistryAddress;
  private readonly agent: Agent;

  constructor(address: RegistryAddress) {
    this.address = address;
    this.agent = new Agent({ connect: { ...address.tls?.options }, maxResponseSize: LARGEST_REPLY });
  }

  async find({ id, name, version }: SchemaIdentifier): Promise<{ text: string; identifier: SchemaIdentifier }> {
    const wanted =
      id === undefined ? `"${name}"${version === undefined ? '' : ` in version ${version}`}` : `with the id ${id}`;
    const found = await this.get<Registered>(id === undefined ? versionPath(name!, version) : `/schemas/ids/${id}`);
    if (!found) throw new SchemaNotFoundError(`The schema registry has no schema ${wanted}.`);
    if ((found.schemaType ?? 'AVRO') !== 'AVRO')
      throw new SchemaNotFoundError(`The schema ${wanted} is ${found.schemaType}. Only Avro schemas can be used.`);
    // Only a writer of `schema.name` needs the subject, and an account may have no right to ask for it.
    const named =
      id === undefined ? found : (await this.get<Version[]>(`/schemas/ids/${id}/versions`).catch(() => undefined))?.[0];
    const referenced = new Map<string, unknown>();
    await this.gather(found, referenced, 0);
    const text =
      referenced.size === 0 ? found.schema : JSON.stringify(inline(JSON.parse(found.schema), referenced, undefined));
    return { text, identifier: { id: id ?? found.id, name: named?.subject, version: named?.version } };
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private async gather({ references = [] }: Registered, types: Map<string, unknown>, depth: number): Promise<void> {
    if (depth > DEEPEST_REFERENCE) throw new SchemaNotFoundError('The references of the schema are nested too deeply.');
    for (const { name, subject, version } of references) {
      if (types.has(name)) continue;
      const found = await this.get<Registered>(versionPath(subject, version));
      if (!found) throw new SchemaNotFoundError(`The schema refers to "${subject}", which the registry does not have.`);
      types.set(name, JSON.parse(found.schema));
      await this.gather(found, types, depth + 1);
    }
  }

  /** Undefined if a registry says that there is no such thing, and none has it. */
  private async get<T>(path: string): Promise<T | undefined> {
    const { urls, headers, timeout } = this.address;
    const faults: string[] = [];
    for (const url of urls) {
      try {
        const { statusCode, body } = await request(url + path, {
          headers,
          dispatcher: this.agent,
          signal: AbortSignal.timeout(timeout),
        });
        if (statusCode === 200) return (await body.json()) as T;
        await body.dump();
        if (statusCode !== 404) faults.push(`${url} answered with status ${statusCode}`);
      } catch (error) {
        faults.push(`${url}: ${describeError(error)}`);
      }
    }
    if (faults.length === urls.length)
      throw new HeadraceError('retryable', `The schema registry cannot be read: ${faults.join('; ')}`);
    return undefined;
  }
}
