export const PREFIX = 'nifi.stateless.';

/** The keys of each file, without the prefix. `<key>` ties the settings of one thing together; `<name>` is free text. */
export const ENGINE_KEYS = [
  'nar.directory',
  'working.directory',
  'extensions.directory',
  'readonly.extensions.directory.<name>',
  'content.repository.directory',
  'status.task.interval',
  'component.enableTimeout',
  'processor.startTimeout',
  'security.keystore',
  'security.keystoreType',
  'security.keystorePasswd',
  'security.keyPasswd',
  'security.truststore',
  'security.truststoreType',
  'security.truststorePasswd',
  'sensitive.props.key',
  'kerberos.krb5.file',
  ...['type', 'baseUrl', 'timeout', 'useSslContext', 'username', 'password', 'token'].map(
    (field) => `extension.client.<key>.${field}`,
  ),
];

const COMPONENT_FIELDS = ['name', 'type', 'bundle', 'properties.<name>'];

export const DATAFLOW_KEYS = [
  'flow.snapshot.file',
  'flow.snapshot.url',
  'flow.snapshot.url.use.ssl.context',
  'flow.snapshot.contents',
  'registry.url',
  'flow.bucketId',
  'flow.id',
  'flow.version',
  'flow.name',
  'failure.port.names',
  'transaction.thresholds.flowfiles',
  'transaction.thresholds.bytes',
  'transaction.thresholds.time',
  'parameters.<name>',
  ...[...COMPONENT_FIELDS, 'frequency'].map((field) => `reporting.task.<key>.${field}`),
  ...[...COMPONENT_FIELDS, 'default-secret-name'].map((field) => `parameter.provider.<key>.${field}`),
];

/** Tells whether a whole key, prefix included, is one of `keys`. */
export function keyMatcher(keys: readonly string[]): RegExp {
  const forms = keys.map((key) =>
    (PREFIX + key).replaceAll('.', '\\.').replace('<key>', '[^.]+').replace('<name>', '.+'),
  );
  return new RegExp(`^(?:${forms.join('|')})$`);
}
