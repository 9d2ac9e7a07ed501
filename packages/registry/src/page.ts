import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { Reply, type Route } from './http/route.ts';

const PAGE = '/nifi-registry';
/** Beside `src` and `dist` alike. */
const FOLDER = new URL('../web/', import.meta.url);

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

const HEADERS = {
  'content-security-policy': "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'cache-control': 'no-cache',
};

const file = (path: string, name: string): Route => ({
  method: 'GET',
  path,
  summary: 'The web page',
  public: true,
  handle: () => new Reply(TYPES[extname(name)]!, readFileSync(new URL(name, FOLDER)), HEADERS),
});

export const pageRoutes: Route[] = [
  ...['/', PAGE].map((path) => file(path, 'index.html')),
  ...readdirSync(FOLDER).map((name) => file(`${PAGE}/${name}`, name)),
];
