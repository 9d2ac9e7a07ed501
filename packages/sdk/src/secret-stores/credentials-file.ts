import { readFileSync } from 'node:fs';
import { parse } from 'dot-properties';
import { Content } from '../content/content.ts';
import { jsonTextOf } from '../json/codec.ts';
import { Secret } from '../secret.ts';

const SENSITIVE_KEY = /(password|token|secret.?(id|key|access.key))$/i;

/** A Java properties file that holds credentials, which are masked from then on. Blank values are left out. */
export function readCredentialsFile(path: string): Map<string, string> {
  const text = jsonTextOf(Content.from(readFileSync(path))).replace(/^\ufeff/, '');
  const settings = new Map<string, string>();
  for (const [key, given] of Object.entries(parse(text) as Record<string, string>)) {
    const value = given.trim();
    if (value !== '') settings.set(key, SENSITIVE_KEY.test(key) ? new Secret(value).reveal() : value);
  }
  return settings;
}
