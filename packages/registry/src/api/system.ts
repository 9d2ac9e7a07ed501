import { z } from 'zod';
import { type Call, wholeNumber } from '../http/call.ts';
import { Reply, type Route } from '../http/route.ts';
import { AuditEvent } from '../model.ts';

/** The release of NiFi Registry whose API this is. Clients choose their behaviour by it. */
export const API_VERSION = '2.9.0';

const AUDIT_PAGE = 1000;

const FIELDS = {
  buckets: ['ID', 'NAME', 'DESCRIPTION', 'CREATED'],
  flows: ['ID', 'NAME', 'DESCRIPTION', 'CREATED', 'MODIFIED', 'ITEM_TYPE', 'BUCKET_ID'],
};

async function metrics({ caller, sql, metrics }: Call): Promise<Reply> {
  caller.require('read', '/actuator');
  const gauges: Record<string, number> = { process_resident_memory_bytes: process.memoryUsage.rss() };
  for (const table of ['buckets', 'flows', 'flow_versions', 'artifacts']) {
    const [row] = await sql.query<{ total: number }>(`SELECT count(*) AS total FROM ${table}`);
    gauges[`headrace_registry_${table}`] = row!.total;
  }
  return new Reply('text/plain; version=0.0.4', metrics.render(gauges));
}

const health = (path: string): Route => ({
  method: 'GET',
  path,
  summary: 'Answer 200 if the database does',
  returns: z.object({ status: z.literal('UP') }),
  // Every request asks the database for its generation before it gets here.
  handle: () => ({ status: 'UP' }),
});

export const operationRoutes: Route[] = [
  health('/health'),
  { method: 'GET', path: '/metrics', summary: 'Get metrics for Prometheus', returns: 'text/plain', handle: metrics },
];

export const systemRoutes: Route[] = [
  health('/actuator/health'),
  {
    method: 'GET',
    path: '/about',
    summary: 'Name the release of NiFi Registry whose API this is',
    returns: z.object({ registryAboutVersion: z.string() }),
    handle: () => ({ registryAboutVersion: API_VERSION }),
  },
  {
    method: 'GET',
    path: '/config',
    summary: 'Say whether users and policies can be managed',
    returns: z.record(z.string(), z.boolean()),
    handle: ({ access: { isSecured } }) => ({
      supportsManagedAuthorizer: isSecured,
      supportsConfigurableAuthorizer: isSecured,
      supportsConfigurableUsersAndGroups: isSecured,
    }),
  },
  ...Object.entries({ ...FIELDS, items: FIELDS.flows }).map(([kind, fields]): Route => ({
    method: 'GET',
    path: `/${kind}/fields`,
    summary: `Name the fields of ${kind}`,
    returns: z.object({ fields: z.array(z.string()) }),
    handle: () => ({ fields }),
  })),
  {
    method: 'GET',
    path: '/audit',
    summary: `List the last ${AUDIT_PAGE} changes and logins, newest first`,
    query: { before: 'Only events with a lower sequence number' },
    returns: z.array(AuditEvent),
    handle({ caller, store, query: { before = 1e14 } }) {
      caller.require('read', '/actuator');
      return store.auditEvents(wholeNumber('sequence number', before), AUDIT_PAGE);
    },
  },
];
