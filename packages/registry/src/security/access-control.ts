import { forbidden, unauthenticated } from '../errors.ts';
import type { Action, Bucket, Permissions, Policy, Tenant, Token } from '../model.ts';
import type { Sql } from '../store/database.ts';
import { policies, tenants, tokens } from '../store/tables.ts';

export const TOP_RESOURCES = ['/buckets', '/tenants', '/policies', '/proxy', '/actuator', '/swagger'] as const;
const ANONYMOUS = 'anonymous';

export const resourceOf = (bucket: Bucket): string => `/buckets/${bucket.identifier}`;

/** A top-level resource, or a bucket. */
export type Resource = (typeof TOP_RESOURCES)[number] | Bucket;

/** Whom a request comes from, and what they may do. */
export class Caller {
  /** Undefined for one who showed no credentials. */
  readonly identity: string | undefined;
  readonly #isGranted: (action: Action, resource: string) => boolean;

  constructor(identity: string | undefined, isGranted: (action: Action, resource: string) => boolean) {
    this.identity = identity;
    this.#isGranted = isGranted;
  }

  get name(): string {
    return this.identity ?? ANONYMOUS;
  }

  can(action: Action, resource: Resource): boolean {
    if (typeof resource === 'string') return this.#isGranted(action, resource);
    if (action === 'read' && resource.allowPublicRead) return true;
    return this.#isGranted(action, '/buckets') || this.#isGranted(action, resourceOf(resource));
  }

  require(action: Action, resource: Resource): void {
    if (this.can(action, resource)) return;
    if (this.identity === undefined) throw unauthenticated('Log in, or send a token or a client certificate.');
    const path = typeof resource === 'string' ? resource : resourceOf(resource);
    throw forbidden(`"${this.identity}" may not ${action} ${path}. Ask an administrator for a policy.`);
  }

  permissionsOn(resource: Resource): Permissions {
    return {
      canRead: this.can('read', resource),
      canWrite: this.can('write', resource),
      canDelete: this.can('delete', resource),
    };
  }
}

/** Users, groups, policies and tokens, as they stood at one moment. */
export class AccessControl {
  readonly tenants: ReadonlyMap<string, Tenant>;
  readonly policies: readonly Policy[];
  readonly tokens: ReadonlyMap<string, Token>;
  readonly #users: ReadonlyMap<string, Tenant>;
  readonly #grants = new Map<Tenant, Set<string>>();

  private constructor(tenants: Tenant[], policies: Policy[], tokens: Token[]) {
    this.tenants = new Map(tenants.map((tenant) => [tenant.identifier, tenant]));
    this.policies = policies;
    this.tokens = new Map(tokens.map((token) => [token.identifier, token]));
    this.#users = new Map(tenants.filter(({ kind }) => kind === 'user').map((user) => [user.identity, user]));
  }

  static async load(sql: Sql): Promise<AccessControl> {
    return new AccessControl(await tenants.list(sql), await policies.list(sql), await tokens.list(sql));
  }

  /** Once there is a user, authentication is on for good: a lost setting cannot open the registry up. */
  get isSecured(): boolean {
    return this.#users.size > 0;
  }

  user(identity: string): Tenant | undefined {
    return this.#users.get(identity);
  }

  groupsOf(user: Tenant): Tenant[] {
    return [...this.tenants.values()].filter(({ members }) => members.includes(user.identifier));
  }

  /** Its own, and those of its groups. */
  policiesOf(tenant: Tenant): Policy[] {
    const holders = [tenant, ...this.groupsOf(tenant)].map(({ identifier }) => identifier);
    return this.policies.filter((policy) => policy.tenants.some((holder) => holders.includes(holder)));
  }

  callerFor(tenant: Tenant | undefined, identity = tenant?.identity): Caller {
    if (!tenant) return new Caller(identity, () => false);
    const grants =
      this.#grants.get(tenant) ?? new Set(this.policiesOf(tenant).map(({ action, resource }) => action + resource));
    this.#grants.set(tenant, grants);
    return new Caller(identity, (action, resource) => grants.has(action + resource));
  }
}
