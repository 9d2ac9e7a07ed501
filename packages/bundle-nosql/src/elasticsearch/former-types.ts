import { simpleName, takeSetting, type Settings } from '@headrace/sdk';
import { addProxyService } from '@headrace/sdk/proxy';
import { takeAll } from '../settings.ts';

const PROXY_IN_1X = [
  'elasticsearch-http-proxy-host',
  'elasticsearch-http-proxy-port',
  'proxy-username',
  'proxy-password',
];

/** For both processors: NiFi 1's relationships, and the retired types that held their connection's settings. */
export function migratePut(settings: Settings): void {
  settings.renameRelationship('success', 'original');
  settings.renameRelationship('successful_records', 'successful');
  settings.terminateRelationship('successful');
  if (!simpleName(settings.type).startsWith('PutElasticsearchHttp')) return;

  const { properties } = settings;
  const service = takeAll(settings, {
    'elasticsearch-http-url': 'HTTP Hosts',
    'SSL Context Service': 'SSL Context Service',
    Username: 'Username',
    Password: 'Password',
    'proxy-configuration-service': 'Proxy Configuration Service',
    'elasticsearch-http-connect-timeout': 'Connect Timeout',
    'elasticsearch-http-response-timeout': 'Read Timeout',
  });
  const proxy = PROXY_IN_1X.map((name) => takeSetting(settings, name));
  if (proxy[0]) service['Proxy Configuration Service'] ??= addProxyService(settings, proxy);
  service['Read Timeout'] ??= '15 secs';
  service['Suppress Null and Empty Values'] = 'never-suppress';
  properties.set(
    'Client Service',
    settings.addService('org.apache.nifi.elasticsearch.ElasticSearchClientServiceImpl', service),
  );
  properties.set('Route Rejected Documents To', 'failure');
  settings.terminateRelationship('errors');
}
