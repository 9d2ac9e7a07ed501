import { simpleName, UnsupportedError, type Secret, type Settings } from '@headrace/sdk';
import { take } from '../client/properties.ts';

type Changes = Readonly<Record<string, string | Secret | undefined>>;

/** Rewrites the settings of GetHTTP and PostHTTP into InvokeHTTP's. */
export function migrateRetiredType(settings: Settings): void {
  const type = simpleName(settings.type);
  if (type === 'InvokeHTTP') return;
  const changes: Changes = {
    'HTTP URL': take(settings, 'URL'),
    'Connection Timeout': take(settings, 'Connection Timeout') ?? '30 sec',
    'Socket Read Timeout': take(settings, 'Data Timeout') ?? '30 sec',
    'Request Username': take(settings, 'Username'),
    'Request Password': take(settings, 'Password'),
    'Request User-Agent': take(settings, 'User Agent') ?? 'Apache-HttpClient',
    'Request Date Header Enabled': 'false',
    'HTTP/2 Disabled': 'true',
    'Response Redirects Enabled': take(settings, 'Response Redirects Enabled') ?? 'false',
    ...(type === 'GetHTTP' ? fromGet(settings) : fromPost(settings)),
  };
  for (const [name, value] of Object.entries(changes)) if (value !== undefined) settings.properties.set(name, value);
}

function fromGet(settings: Settings): Changes {
  settings.renameRelationship('success', 'Response');
  for (const name of ['Original', 'Retry', 'No Retry', 'Failure']) settings.terminateRelationship(name);
  return {
    Accept: take(settings, 'Accept Content-Type'),
    'Response Filename': take(settings, 'Filename'),
    'Response Cookie Strategy': take(settings, 'redirect-cookie-policy') === 'ignore' ? 'DISABLED' : 'ACCEPT_ALL',
    'Response Host Attribute Name': 'gethttp.remote.source',
    'Request Only Changes': 'true',
  };
}

function fromPost(settings: Settings): Changes {
  settings.renameRelationship('success', 'Original');
  settings.renameRelationship('failure', 'Failure');
  for (const name of ['Response', 'Retry', 'No Retry']) settings.terminateRelationship(name);
  if (take(settings, 'Max Data to Post per Second')) {
    throw new UnsupportedError('"Max Data to Post per Second" is not supported. Put a ControlRate in front instead.');
  }
  // Only tuning: PostHTTP batched and compressed only for a ListenHTTP, which undid both.
  take(settings, 'Max Batch Size');
  take(settings, 'Compression Level');
  return {
    'HTTP Method': 'POST',
    'Request Packaged As FlowFile': take(settings, 'Send as FlowFile'),
    'Request Header Attributes Pattern': take(settings, 'Attributes to Send as HTTP Headers (Regex)'),
    'Response Status Failure Enabled': 'true',
  };
}
