import { simpleName, type Settings } from '@headrace/sdk';
import { takeAll } from '../settings.ts';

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
  const proxy = takeAll(settings, {
    'elasticsearch-http-proxy-host': 'Proxy Server Host',
    'elasticsearch-http-proxy-port': 'Proxy Server Port',
    'proxy-username': 'Proxy User Name',
    'proxy-password': 'Proxy User Password',
  });
  if (proxy['Proxy Server Host']) {
    const type = 'org.apache.nifi.proxy.StandardProxyConfigurationService';
    service['Proxy Configuration Service'] ??= settings.addService(type, { ...proxy, 'Proxy Type': 'HTTP' });
  }
  service['Read Timeout'] ??= '15 secs';
  service['Suppress Null and Empty Values'] = 'never-suppress';
  properties.set(
    'Client Service',
    settings.addService('org.apache.nifi.elasticsearch.ElasticSearchClientServiceImpl', service),
  );
  properties.set('Route Rejected Documents To', 'failure');
  settings.terminateRelationship('errors');
}
