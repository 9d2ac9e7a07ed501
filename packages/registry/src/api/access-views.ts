import { z } from 'zod';
import { badRequest, conflict } from '../errors.ts';
import type { Call } from '../http/call.ts';
import { Action, Permissions, type Policy, Revision, type Tenant } from '../model.ts';
import type { AccessControl, Caller } from '../security/access-control.ts';

/** Users, groups and policies in the shapes of NiFi Registry's API. */

export const ResourcePermissions = z.object({
  anyTopLevelResource: Permissions,
  buckets: Permissions,
  tenants: Permissions,
  policies: Permissions,
  proxy: Permissions,
});

const entity = { identifier: z.string(), configurable: z.boolean(), revision: Revision };
const TenantSummary = z.object({ ...entity, identity: z.string() });
const PolicySummary = z.object({ ...entity, resource: z.string(), action: Action });

export const TenantView = TenantSummary.extend({
  resourcePermissions: ResourcePermissions,
  accessPolicies: z.array(PolicySummary),
  users: z.array(TenantSummary).optional(),
  userGroups: z.array(TenantSummary).optional(),
});
export type TenantView = z.infer<typeof TenantView>;

export const PolicyView = PolicySummary.extend({ users: z.array(TenantSummary), userGroups: z.array(TenantSummary) });
export type PolicyView = z.infer<typeof PolicyView>;

export const tenantReferences = z.array(z.object({ identifier: z.string() })).nullish();

export function requireSecured({ access }: Call): void {
  if (!access.isSecured) {
    throw conflict(
      'This registry has no authentication. Start it with HEADRACE_REGISTRY_ADMIN_PASSWORD to have users.',
    );
  }
}

export function authorize(call: Call, action: Action, resource: '/tenants' | '/policies'): void {
  requireSecured(call);
  call.caller.require(action, resource);
}

/** The identifiers of `references`, each of which must be a tenant of that kind. */
export function resolveTenants(
  access: AccessControl,
  kind: Tenant['kind'],
  references: readonly { identifier: string }[],
): string[] {
  const identifiers = [...new Set(references.map(({ identifier }) => identifier))];
  const unknown = identifiers.find((identifier) => access.tenants.get(identifier)?.kind !== kind);
  if (unknown !== undefined) throw badRequest(`There is no ${kind} with the identifier "${unknown}".`);
  return identifiers;
}

export function resourcePermissions(caller: Caller): z.infer<typeof ResourcePermissions> {
  const each = {
    buckets: caller.permissionsOn('/buckets'),
    tenants: caller.permissionsOn('/tenants'),
    policies: caller.permissionsOn('/policies'),
    proxy: caller.permissionsOn('/proxy'),
  };
  const any = (right: keyof Permissions): boolean => Object.values(each).some((permissions) => permissions[right]);
  return {
    anyTopLevelResource: { canRead: any('canRead'), canWrite: any('canWrite'), canDelete: any('canDelete') },
    ...each,
  };
}

const summarizeTenant = ({ identifier, identity, revision }: Tenant): z.infer<typeof TenantSummary> => ({
  identifier,
  identity,
  configurable: true,
  revision,
});

const summarizePolicy = ({ identifier, resource, action, revision }: Policy): z.infer<typeof PolicySummary> => ({
  identifier,
  resource,
  action,
  configurable: true,
  revision,
});

/** Leaves out those that have been deleted. */
const summarizeAll = (
  access: AccessControl,
  kind: Tenant['kind'],
  identifiers: readonly string[],
): z.infer<typeof TenantSummary>[] =>
  identifiers
    .flatMap((identifier) => access.tenants.get(identifier) ?? [])
    .filter((tenant) => tenant.kind === kind)
    .map(summarizeTenant);

export const showTenant = (access: AccessControl, tenant: Tenant): TenantView => ({
  ...summarizeTenant(tenant),
  resourcePermissions: resourcePermissions(access.callerFor(tenant)),
  accessPolicies: access.policiesOf(tenant).map(summarizePolicy),
  ...(tenant.kind === 'user'
    ? { userGroups: access.groupsOf(tenant).map(summarizeTenant) }
    : { users: summarizeAll(access, 'user', tenant.members) }),
});

export const showPolicy = (access: AccessControl, policy: Policy): PolicyView => ({
  ...summarizePolicy(policy),
  users: summarizeAll(access, 'user', policy.tenants),
  userGroups: summarizeAll(access, 'group', policy.tenants),
});
