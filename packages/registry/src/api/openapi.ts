import { z } from 'zod';
import { API, type Route } from '../http/route.ts';
import { API_VERSION } from './system.ts';

function content(type: z.ZodType | string, io: 'input' | 'output'): object {
  if (typeof type === 'string') return { [type]: {} };
  return { 'application/json': { schema: { ...z.toJSONSchema(type, { io }), $schema: undefined } } };
}

function operation({ summary, status = 200, query = {}, accepts, returns }: Route, path: string): object {
  const schema = { type: 'string' };
  return {
    summary,
    tags: [path.replace(API, '').split('/')[1]],
    parameters: [
      ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: 'path', required: true, schema })),
      ...Object.entries(query).map(([name, description]) => ({ name, in: 'query', description, schema })),
    ],
    requestBody: accepts && { required: true, content: content(accepts, 'input') },
    responses: {
      [status]: { description: 'Success', content: returns && content(returns, 'output') },
      default: { description: 'What went wrong', content: { 'text/plain': { schema } } },
    },
  };
}

function openApiDocument(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, '{$1}').replace('*', '{path}');
    (paths[path] ??= {})[route.method.toLowerCase()] = operation(route, path);
  }
  const securitySchemes = {
    token: { type: 'http', scheme: 'bearer' },
    password: { type: 'http', scheme: 'basic' },
    certificate: { type: 'mutualTLS' },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Headrace Registry', version: API_VERSION },
    security: [{}, ...Object.keys(securitySchemes).map((scheme) => ({ [scheme]: [] }))],
    components: { securitySchemes },
    paths,
  };
}

export const openApiRoute = (routes: readonly Route[]): Route => ({
  method: 'GET',
  path: `${API}/openapi.json`,
  summary: 'Describe this API',
  public: true,
  cached: true,
  handle: () => openApiDocument(routes),
});
