import { defineService, parseDuration, property, TlsContext } from '@headrace/sdk';
import { ProxyConfiguration } from '@headrace/sdk/proxy';
import { authorizationProperties, loginHeaders, validateLogin } from './authorization.ts';
import { ElasticsearchConnection } from './connection.ts';

const parseHosts = (text: string): URL[] =>
  text.split(',').map((host) => {
    const url = /^https?:\/\//i.test(host.trim()) ? URL.parse(host.trim()) : null;
    if (!url) throw new Error('expected URLs such as http://example.org:9200, with commas between');
    if (url.username) throw new Error('expected a URL without a login. Set "Username" and "Password"');
    return url;
  });

const parseTimeout = (text: string): number =>
  Math.ceil(/^\d+$/.test(text.trim()) ? Number(text) : parseDuration(text));

export default defineService({
  type: 'org.apache.nifi.elasticsearch.ElasticSearchClientServiceImpl',
  summary: 'Connects to Elasticsearch or OpenSearch.',
  details:
    'Requests go to the listed hosts in turn. No others are looked for, so the settings for sniffing have no effect.',
  provides: [ElasticsearchConnection],
  properties: {
    hosts: property.parsed('HTTP Hosts', parseHosts, {
      description: 'The URLs of the nodes.',
      formerly: 'el-cs-http-hosts',
      required: true,
      expressions: 'environment',
    }),
    pathPrefix: property.text('Path Prefix', {
      description: 'Goes before the path of each request.',
      formerly: 'el-cs-path-prefix',
      default: '',
    }),
    ...authorizationProperties,
    tls: property.service('SSL Context Service', TlsContext, {
      description: 'The authorities to trust, and for PKI the certificate to show.',
      formerly: 'el-cs-ssl-context-service',
    }),
    proxy: property.service('Proxy Configuration Service', ProxyConfiguration, {
      description: 'An HTTP proxy.',
      formerly: 'proxy-configuration-service',
    }),
    connectTimeout: property.parsed('Connect Timeout', parseTimeout, {
      description: 'In milliseconds, or with a unit.',
      formerly: ['el-cs-connect-timeout', 'Connect timeout'],
      default: '5000',
    }),
    readTimeout: property.parsed('Read Timeout', parseTimeout, {
      description: 'In milliseconds, or with a unit.',
      formerly: ['el-cs-socket-timeout', 'Read timeout'],
      default: '60000',
    }),
    suppression: property.oneOf(
      'Suppress Null and Empty Values',
      { 'never-suppress': 'Never Suppress', 'always-suppress': 'Always Suppress' },
      {
        description: 'Whether fields that are null or empty are left out of documents.',
        formerly: ['el-cs-suppress-nulls', 'Suppress Null/Empty Values'],
        default: 'always-suppress',
      },
    ),
    compresses: property.boolean('Enable Compression', {
      description: 'Sends requests with gzip.',
      formerly: 'el-cs-enable-compression',
      default: 'false',
    }),
    isStrict: property.boolean('Strict Deprecation', {
      description: 'Takes an answer with a warning for a failure.',
      formerly: 'el-cs-strict-deprecation',
      default: 'false',
    }),
    charset: property.tuning('Character Set', {
      description: 'The server always answers in UTF-8.',
      formerly: ['el-cs-charset', 'Charset'],
    }),
    retryTimeout: property.tuning('Retry timeout', { formerly: 'el-cs-retry-timeout' }),
    metaHeader: property.tuning('Send Meta Header', { formerly: 'el-cs-send-meta-header' }),
    nodeSelector: property.tuning('Node Selector', { formerly: 'el-cs-node-selector' }),
    sniffs: property.tuning('Sniff Cluster Nodes', { formerly: 'el-cs-sniff-cluster-nodes' }),
    sniffInterval: property.tuning('Sniffer Interval', { formerly: 'el-cs-sniffer-interval' }),
    sniffTimeout: property.tuning('Sniffer Request Timeout', { formerly: 'el-cs-sniffer-request-timeout' }),
    sniffsOnFailure: property.tuning('Sniff on Failure', { formerly: 'el-cs-sniff-failure' }),
    sniffDelay: property.tuning('Sniffer Failure Delay', { formerly: 'el-cs-sniffer-failure-delay' }),
  },
  dynamic: property.text('The name of a header', {
    description: 'Sent with each request.',
    expressions: 'environment',
  }),
  validate(settings, validation) {
    validateLogin(settings, validation);
    if (settings.scheme === 'PKI' && !settings.tls) validation.error('PKI needs an "SSL Context Service".');
  },
  async create(settings) {
    const { Client } = await import('./client.ts');
    const own = [...settings.dynamic].map(([name, value]) => [name.toLowerCase(), value] as const);
    const headers = { ...Object.fromEntries(own), ...loginHeaders(settings) };
    const client = new Client({ ...settings, headers, proxy: settings.proxy?.server });
    return {
      suppressesEmpty: settings.suppression === 'always-suppress',
      request: (request) => client.request(request),
      close: () => client.close(),
    };
  },
});
