import { fromJs, LookupService, type Value } from '@headrace/records';
import { FlowFile, MapCache, type ServiceHandle, type ServiceType, type Transaction } from '@headrace/sdk';
import { ConnectionPool, type SqlResult, type SqlValue } from '@headrace/sdk/pool';

/** The controller services that scripts can use. Each call takes part in the flow's transaction. */
export class ScriptService {
  private readonly handle: ServiceHandle;
  private readonly transaction: () => Transaction;

  constructor(handle: ServiceHandle, transaction: () => Transaction) {
    this.handle = handle;
    this.transaction = transaction;
  }

  async execute(sql: string, parameters?: readonly SqlValue[]): Promise<SqlResult> {
    const session = await (await this.as(ConnectionPool)).database().session(this.transaction());
    return session.execute(sql, parameters && [...parameters]);
  }

  async get(key: string): Promise<Buffer | undefined> {
    return (await this.as(MapCache)).get(this.transaction(), key);
  }

  async put(key: string, value: Buffer): Promise<void> {
    return (await this.as(MapCache)).put(this.transaction(), key, value);
  }

  async remove(key: string): Promise<void> {
    return (await this.as(MapCache)).remove(this.transaction(), key);
  }

  async lookup(coordinates: object): Promise<Value> {
    const values = Object.fromEntries(Object.entries(coordinates).map(([key, value]) => [key, fromJs(value)]));
    const scope = { flowFile: FlowFile.create(), transaction: this.transaction() };
    return (await (await this.as(LookupService)).lookup(values, scope)) ?? null;
  }

  async as<T>(type: ServiceType<T>): Promise<T> {
    if (!this.handle.provides(type)) throw new Error(`The service "${this.handle.name}" is no ${type.name}.`);
    return (await this.handle.get()) as T;
  }
}
