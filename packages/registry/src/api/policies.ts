import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { badRequest, conflict, notFound } from '../errors.ts';
import { type Call, readJson, requireSame, write } from '../http/call.ts';
import type { Route } from '../http/route.ts';
import { Action, type Policy } from '../model.ts';
import { type AccessControl, resourceOf, TOP_RESOURCES } from '../security/access-control.ts';
import type { Sql } from '../store/database.ts';
import type { Transaction } from '../store/store.ts';
import { buckets, policies } from '../store/tables.ts';
import { authorize, PolicyView, resolveTenants, showPolicy, tenantReferences } from './access-views.ts';
import { checkRevisionInQuery, firstRevision, nextRevision, REVISION_QUERY, revisionClaim } from './revisions.ts';

const PolicyChange = z.object({
  identifier: z.string().nullish(),
  resource: z.string().nullish(),
  action: z.string().toLowerCase().pipe(Action).nullish(),
  users: tenantReferences,
  userGroups: tenantReferences,
  revision: revisionClaim,
});
const NewPolicy = PolicyChange.extend({ resource: z.string(), action: z.string().toLowerCase().pipe(Action) });
const Resource = z.object({ identifier: z.string(), name: z.string() });

const allResources = async (sql: Sql): Promise<z.infer<typeof Resource>[]> => [
  ...TOP_RESOURCES.map((identifier) => ({ identifier, name: identifier.slice(1) })),
  ...(await buckets.list(sql)).map((bucket) => ({ identifier: resourceOf(bucket), name: `buckets/${bucket.name}` })),
];

/** A list that is not given stays as it is. */
async function grant(
  access: AccessControl,
  tx: Transaction,
  policy: Policy,
  given: z.infer<typeof PolicyChange>,
): Promise<PolicyView> {
  const old = showPolicy(access, policy);
  const tenants = [
    ...resolveTenants(access, 'user', given.users ?? old.users),
    ...resolveTenants(access, 'group', given.userGroups ?? old.userGroups),
  ];
  const names = tenants.map((identifier) => `"${access.tenants.get(identifier)!.identity}"`);
  await tx.audit(`Set the policy to ${policy.action} ${policy.resource}: ${names.join(', ') || 'nobody'}`);
  return showPolicy(access, await policies.save(tx, { ...policy, tenants }));
}

async function createPolicy(call: Call): Promise<PolicyView> {
  authorize(call, 'write', '/policies');
  const given = await readJson(call, NewPolicy);
  const { resource, action } = given;
  if (given.identifier) throw badRequest('A new policy cannot have an identifier.');
  const revision = firstRevision(call, given.revision);
  return write(call, async (tx) => {
    if (!(await allResources(tx)).some(({ identifier }) => identifier === resource)) {
      throw badRequest(`There is no resource "${resource}". /policies/resources lists them.`);
    }
    if (await policies.find(tx, { resource, action }))
      throw conflict(`A policy to ${action} ${resource} already exists.`);
    return grant(call.access, tx, { identifier: randomUUID(), resource, action, tenants: [], revision }, given);
  });
}

async function updatePolicy(call: Call): Promise<PolicyView> {
  authorize(call, 'write', '/policies');
  const given = await readJson(call, PolicyChange);
  return write(call, async (tx) => {
    const old = await policies.get(tx, call.params.id!);
    requireSame('policy identifier', given.identifier, old.identifier);
    if ((given.resource ?? old.resource) !== old.resource || (given.action ?? old.action) !== old.action) {
      throw badRequest("A policy's resource and action cannot change. Create another policy.");
    }
    return grant(call.access, tx, { ...old, revision: nextRevision(call, old.revision, given.revision) }, given);
  });
}

function deletePolicy(call: Call): Promise<PolicyView> {
  authorize(call, 'delete', '/policies');
  return write(call, async (tx) => {
    const policy = await policies.get(tx, call.params.id!);
    checkRevisionInQuery(call, policy.revision);
    await policies.delete(tx, { id: policy.identifier });
    await tx.audit(`Deleted the policy to ${policy.action} ${policy.resource}`);
    return showPolicy(call.access, policy);
  });
}

const reading = (path: string, summary: string, returns: z.ZodType, read: Route['handle']): Route => ({
  method: 'GET',
  path,
  summary,
  returns,
  handle(call) {
    authorize(call, 'read', '/policies');
    return read(call);
  },
});

export const policyRoutes: Route[] = [
  reading('/policies', 'List the policies', z.array(PolicyView), ({ access }) =>
    access.policies.map((policy) => showPolicy(access, policy)),
  ),
  reading('/policies/resources', 'List what a policy can be about', z.array(Resource), ({ sql }) => allResources(sql)),
  reading('/policies/:id', 'Get a policy', PolicyView, async ({ access, sql, params }) =>
    showPolicy(access, await policies.get(sql, params.id!)),
  ),
  reading(
    '/policies/:action/*',
    'Get the policy for an action on a resource',
    PolicyView,
    async ({ access, sql, params }) => {
      const [action, resource] = [params.action!.toLowerCase(), `/${params['*']!.replace(/^\//, '')}`];
      const policy = await policies.find(sql, { action, resource });
      if (!policy) throw notFound(`No policy found to ${action} ${resource}.`);
      return showPolicy(access, policy);
    },
  ),
  {
    method: 'POST',
    path: '/policies',
    summary: 'Create a policy',
    status: 201,
    accepts: NewPolicy,
    returns: PolicyView,
    handle: createPolicy,
  },
  {
    method: 'PUT',
    path: '/policies/:id',
    summary: "Set a policy's users and groups",
    accepts: PolicyChange,
    returns: PolicyView,
    handle: updatePolicy,
  },
  {
    method: 'DELETE',
    path: '/policies/:id',
    summary: 'Delete a policy',
    query: REVISION_QUERY,
    returns: PolicyView,
    handle: deletePolicy,
  },
];
