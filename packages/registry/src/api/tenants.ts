import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { badRequest, conflict, notFound } from '../errors.ts';
import { type Call, readJson, requireSame, write } from '../http/call.ts';
import type { Route } from '../http/route.ts';
import { name, type Tenant } from '../model.ts';
import type { Sql } from '../store/database.ts';
import { tenants } from '../store/tables.ts';
import { authorize, resolveTenants, showTenant, tenantReferences, TenantView } from './access-views.ts';
import { checkRevisionInQuery, firstRevision, nextRevision, REVISION_QUERY, revisionClaim } from './revisions.ts';

const GivenTenant = z.object({
  identifier: z.string().nullish(),
  identity: name,
  users: tenantReferences.describe("A group's members"),
  revision: revisionClaim,
});

export async function tenantOf({ params }: Call, kind: Tenant['kind'], sql: Sql): Promise<Tenant> {
  const tenant = await tenants.find(sql, { id: params.id!, kind });
  if (!tenant) throw notFound(`There is no ${kind} with the identifier "${params.id}".`);
  return tenant;
}

async function saveTenant(
  { access }: Call,
  sql: Sql,
  tenant: Tenant,
  { users }: z.infer<typeof GivenTenant>,
): Promise<Tenant> {
  const { kind, identity } = tenant;
  const namesake = await tenants.find(sql, { kind, identity });
  if (namesake && namesake.identifier !== tenant.identifier)
    throw conflict(`The ${kind} "${identity}" already exists.`);
  const members = kind === 'group' && users ? resolveTenants(access, 'user', users) : tenant.members;
  return tenants.save(sql, { ...tenant, members });
}

async function createTenant(call: Call, kind: Tenant['kind']): Promise<TenantView> {
  authorize(call, 'write', '/tenants');
  const given = await readJson(call, GivenTenant);
  if (given.identifier) throw badRequest(`A new ${kind} cannot have an identifier.`);
  const revision = firstRevision(call, given.revision);
  return write(call, async (tx) => {
    const created = { identifier: randomUUID(), kind, identity: given.identity, members: [], revision };
    const tenant = await saveTenant(call, tx, created, given);
    await tx.audit(`Created ${kind} "${tenant.identity}" (${tenant.identifier})`);
    return showTenant(call.access, tenant);
  });
}

async function updateTenant(call: Call, kind: Tenant['kind']): Promise<TenantView> {
  authorize(call, 'write', '/tenants');
  const given = await readJson(call, GivenTenant);
  return write(call, async (tx) => {
    const old = await tenantOf(call, kind, tx);
    requireSame(`${kind} identifier`, given.identifier, old.identifier);
    const revision = nextRevision(call, old.revision, given.revision);
    const tenant = await saveTenant(call, tx, { ...old, identity: given.identity, revision }, given);
    const members = kind === 'group' ? `, members: ${tenant.members.join(', ')}` : '';
    await tx.audit(`Updated ${kind} "${tenant.identity}" (${tenant.identifier})${members}`);
    return showTenant(call.access, tenant);
  });
}

function deleteTenant(call: Call, kind: Tenant['kind']): Promise<TenantView> {
  authorize(call, 'delete', '/tenants');
  return write(call, async (tx) => {
    const tenant = await tenantOf(call, kind, tx);
    checkRevisionInQuery(call, tenant.revision);
    if (kind === 'user' && (await tenants.list(tx, { kind })).length === 1) {
      throw conflict('The last user cannot be deleted: that would turn authentication off.');
    }
    await tenants.delete(tx, { id: tenant.identifier });
    await tx.audit(`Deleted ${kind} "${tenant.identity}" (${tenant.identifier})`);
    return showTenant(call.access, tenant);
  });
}

const routesFor = (kind: Tenant['kind'], path: string): Route[] => [
  {
    method: 'GET',
    path,
    summary: `List the ${kind}s`,
    returns: z.array(TenantView),
    handle(call) {
      authorize(call, 'read', '/tenants');
      const found = [...call.access.tenants.values()].filter((tenant) => tenant.kind === kind);
      return found.map((tenant) => showTenant(call.access, tenant));
    },
  },
  {
    method: 'POST',
    path,
    summary: `Create a ${kind}`,
    status: 201,
    accepts: GivenTenant,
    returns: TenantView,
    handle: (call) => createTenant(call, kind),
  },
  {
    method: 'GET',
    path: `${path}/:id`,
    summary: `Get a ${kind}`,
    returns: TenantView,
    async handle(call) {
      authorize(call, 'read', '/tenants');
      return showTenant(call.access, await tenantOf(call, kind, call.sql));
    },
  },
  {
    method: 'PUT',
    path: `${path}/:id`,
    summary: `Change a ${kind}`,
    accepts: GivenTenant,
    returns: TenantView,
    handle: (call) => updateTenant(call, kind),
  },
  {
    method: 'DELETE',
    path: `${path}/:id`,
    summary: `Delete a ${kind}`,
    query: REVISION_QUERY,
    returns: TenantView,
    handle: (call) => deleteTenant(call, kind),
  },
];

export const tenantRoutes = [...routesFor('user', '/tenants/users'), ...routesFor('group', '/tenants/user-groups')];
