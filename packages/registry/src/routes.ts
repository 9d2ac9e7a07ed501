import { accessRoutes } from './api/access.ts';
import { bucketRoutes } from './api/buckets.ts';
import { bundleRoutes } from './api/bundles.ts';
import { comparisonRoutes } from './api/comparisons.ts';
import { flowRoutes } from './api/flows.ts';
import { mavenRoutes } from './api/maven.ts';
import { openApiRoute } from './api/openapi.ts';
import { policyRoutes } from './api/policies.ts';
import { operationRoutes, systemRoutes } from './api/system.ts';
import { tenantRoutes } from './api/tenants.ts';
import { versionRoutes } from './api/versions.ts';
import { API, type Route } from './http/route.ts';
import { pageRoutes } from './page.ts';

const contentRoutes = [...bucketRoutes, ...flowRoutes, ...versionRoutes, ...comparisonRoutes, ...bundleRoutes];
const apiRoutes = [...contentRoutes, ...accessRoutes, ...tenantRoutes, ...policyRoutes, ...systemRoutes];
const documented = [
  ...apiRoutes.map((route) => ({ ...route, path: API + route.path })),
  ...mavenRoutes,
  ...operationRoutes,
];

export const routes: readonly Route[] = [
  ...documented,
  openApiRoute(documented),
  ...pageRoutes,
  // NiFi Stateless 2.7 and later leaves out the API's path.
  ...contentRoutes.filter(({ method }) => method === 'GET'),
];
