import { simpleName, takeSetting, UnsupportedError, type Secret, type Settings } from '@headrace/sdk';

type Changes = Readonly<Record<string, string | Secret | undefined>>;

/** Rewrites the settings of GetHTTP and PostHTTP into InvokeHTTP's. */
export function migrateRetiredType(settings: Settings): void {
  const type = simpleName(settings.type);
  if (type === 'InvokeHTTP') return;
  const changes: Changes = {
    'HTTP URL': takeSetting(settings, 'URL'),
    'Connection Timeout': takeSetting(settings, 'Connection Timeout') ?? '30 sec',
    'Socket Read Timeout': takeSetting(settings, 'Data Timeout') ?? '30 sec',
    'Request Username': takeSetting(settings, 'Username'),
    'Request Password': takeSetting(settings, 'Password'),
    'Request User-Agent': takeSetting(settings, 'User Agent') ?? 'Apache-HttpClient',
    'Request Date Header Enabled': 'false',
    'HTTP/2 Disabled': 'true',
    'Response Redirects Enabled': takeSetting(settings, 'Response Redirects Enabled') ?? 'false',
    ...(type === 'GetHTTP' ? fromGet(settings) : fromPost(settings)),
  };
  for (const [name, value] of Object.entries(changes)) if (value !== undefined) settings.properties.set(name, value);
}

function fromGet(settings: Settings): Changes {
  settings.renameRelationship('success', 'Response');
  for (const name of ['Original', 'Retry', 'No Retry', 'Failure']) settings.terminateRelationship(name);
  return {
    Accept: takeSetting(settings, 'Accept Content-Type'),
    'Response Filename': takeSetting(settings, 'Filename'),
    'Response Cookie Strategy':
      takeSetting(settings, 'redirect-cookie-policy') === 'ignore' ? 'DISABLED' : 'ACCEPT_ALL',
    'Response Host Attribute Name': 'gethttp.remote.source',
    'Request Only Changes': 'true',
  };
}

function fromPost(settings: Settings): Changes {
  settings.renameRelationship('success', 'Original');
  settings.renameRelationship('failure', 'Failure');
  for (const name of ['Response', 'Retry', 'No Retry']) settings.terminateRelationship(name);
  if (takeSetting(settings, 'Max Data to Post per Second')) {
    throw new UnsupportedError('"Max Data to Post per Second" is not supported. Put a ControlRate in front instead.');
  }
  // Only tuning: PostHTTP batched and compressed only for a ListenHTTP, which undid both.
  takeSetting(settings, 'Max Batch Size');
  takeSetting(settings, 'Compression Level');
  return {
    'HTTP Method': 'POST',
    'Request Packaged As FlowFile': takeSetting(settings, 'Send as FlowFile'),
    'Request Header Attributes Pattern': takeSetting(settings, 'Attributes to Send as HTTP Headers (Regex)'),
    'Response Status Failure Enabled': 'true',
  };
}
