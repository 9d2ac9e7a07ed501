// Shapes that published NiFi flows often have, with settings and data that the other workloads lack.
import { gunzipSync, gzipSync } from 'node:zlib';
import type { ChainStep } from '@headrace/testing';
import { lines, randomSource, type Random } from '../data.ts';
import { getFile, putFile, records, splitLines, uniqueName, writeLines, type Workload } from '../workload.ts';

const sentence = ({ word }: Random, words: number): string => Array.from({ length: words }, word).join(' ');

function post(random: Random, index: number): object {
  const { below, pick, word, time } = random;
  return {
    id_str: String(9e14 + index),
    created_at: time().toUTCString(),
    text: `${sentence(random, 6 + below(12))} ${pick(['', '🙂', '"so true"', '\nread on'])}`,
    lang: pick(['en', 'en', 'es', 'ja']),
    user: { screen_name: word(), followers_count: below(5000), location: pick([null, word()]) },
    entities: { hashtags: Array.from({ length: below(4) }, () => ({ text: word(), indices: [below(9), below(99)] })) },
  };
}

/** Pages of an API's answer, indented. */
function postPages(count: number, seed: number): string[] {
  const random = randomSource(seed);
  return Array.from({ length: 5 }, (_, page) => {
    const statuses = Array.from({ length: Math.ceil(count / 5) }, (_, index) => post(random, page * count + index));
    return JSON.stringify({ page, statuses }, null, 2);
  });
}

function applicationLog(count: number, seed: number): string {
  const random = randomSource(seed);
  const { below, pick, word, time } = random;
  return lines(count, () => {
    const stamp = time().toISOString().slice(0, 23).replace('T', ' ').replace('.', ',');
    const level = pick(['INFO', 'INFO', 'INFO', 'DEBUG', 'DEBUG', 'DEBUG', 'WARN', 'ERROR']);
    const card = below(5) === 0 ? ` card=4000-${1000 + below(9000)}-${1000 + below(9000)}-${1000 + below(9000)}` : '';
    return `${stamp} ${level} [pool-${below(8)}] org.example.${word()} ${sentence(random, 4 + below(6))}${card}`;
  });
}

function syslog(count: number, seed: number): string {
  const random = randomSource(seed);
  const { below, pick, time } = random;
  return lines(count, () => {
    const [, day, month, , clock] = time().toUTCString().split(' ');
    const program = `${pick(['sshd', 'cron', 'kernel'])}[${below(30000)}]`;
    return `<${below(192)}>${month} ${day} ${clock} host-${below(40)} ${program}: ${sentence(random, 5)}`;
  });
}

const CHANNELS = Array.from({ length: 20 }, (_, index) => `channel_${index}`);

/** A wide table, as a logger on Windows writes it. */
function readings(count: number, seed: number): string {
  const { below, time } = randomSource(seed);
  const rows = lines(count, () => {
    const [year, month, day] = time().toISOString().slice(0, 10).split('-');
    const values = CHANNELS.map(() => (below(10) === 0 ? '' : `${below(900)}.${1 + below(9)}`));
    return `${[`station-${below(200)}`, `${day}/${month}/${year}`, ...values].join(';')}\r`;
  });
  return `${['station', 'day', ...CHANNELS].join(';')}\r\n${rows}`;
}

function newsFeed(count: number, seed: number): string {
  const random = randomSource(seed);
  const item = (index: number): string =>
    `<item id="${index}"><title>${sentence(random, 4)} &amp; more</title><link>https://example.org/${random.word()}</link>` +
    `<category>${random.pick(['world', 'sport', 'science'])}</category>` +
    `<description><![CDATA[<p>${sentence(random, 25)}</p>]]></description></item>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0"><channel>\n${lines(count, item)}</channel></rss>`;
}

const rewrite = (value: string): ChainStep => ({
  type: 'ReplaceText',
  properties: {
    'Replacement Strategy': 'Always Replace',
    'Evaluation Mode': 'Entire text',
    'Replacement Value': value,
  },
  next: 'success',
});

const replaceInLines = (search: string, replacement: string): ChainStep => ({
  type: 'ReplaceText',
  properties: { 'Search Value': search, 'Replacement Value': replacement },
  next: 'success',
});

const update = (properties: Record<string, string>): ChainStep => ({
  type: 'UpdateAttribute',
  properties,
  next: 'success',
});

const gunzipped = (bytes: Buffer): string => String(gunzipSync(bytes));
const semicolons = { type: 'CSVReader', properties: { 'Value Separator': ';' } };

export const workloads: Record<string, Workload> = {
  'small-files': {
    target: 2,
    count: 10_000,
    input(count, seed) {
      const random = randomSource(seed);
      return Array.from({ length: count }, (_, index) => JSON.stringify(post(random, index)));
    },
    triggers: (count) => Math.ceil(count / 10),
    steps: [getFile, update({ filename: "${filename:substringBeforeLast('.')}.json" }), putFile],
  },
  'api-pages': {
    target: 2,
    count: 50_000,
    input: postPages,
    steps: [
      getFile,
      { type: 'SplitJson', properties: { 'JsonPath Expression': '$.statuses[*]' }, next: 'split', drop: ['original'] },
      {
        type: 'EvaluateJsonPath',
        properties: {
          Destination: 'flowfile-attribute',
          'Return Type': 'json',
          handle: '$.user.screen_name',
          followers: '$.user.followers_count',
          message: '$.text',
          language: '$.lang',
          tags: '$.entities.hashtags[*].text',
        },
        next: 'matched',
      },
      {
        type: 'RouteOnAttribute',
        properties: {
          'Routing Strategy': "Route to 'match' if all match",
          read: '${followers:gt(500)}',
          known: "${language:in('en', 'es')}",
        },
        next: 'matched',
        drop: ['unmatched'],
      },
      {
        type: 'AttributesToJSON',
        properties: { 'Attributes List': 'handle,followers,message,tags', Destination: 'flowfile-content' },
        next: 'success',
      },
      ...writeLines,
    ],
  },
  'log-alerts': {
    target: 2,
    count: 300_000,
    input: applicationLog,
    steps: [
      getFile,
      {
        type: 'RouteText',
        properties: { 'Matching Strategy': 'Contains Regular Expression', alerts: ' (WARN|ERROR) \\[' },
        next: 'alerts',
        drop: ['original', 'unmatched'],
      },
      splitLines,
      {
        type: 'ExtractText',
        properties: { level: '\\d (WARN|ERROR) ', pool: '\\[(.*?)\\]', message: '\\] \\S+ (.*)$' },
        next: 'matched',
      },
      rewrite('{"level":"${level:toLower()}","thread":"${pool}","text":"${message:escapeJson()}"}'),
      ...writeLines,
    ],
  },
  'scrub-archives': {
    target: 2,
    count: 600_000,
    input: (count, seed) => [0, 1, 2, 3].map((part) => gzipSync(applicationLog(Math.ceil(count / 4), seed + part))),
    normalize: gunzipped,
    steps: [
      getFile,
      { type: 'IdentifyMimeType', next: 'success' },
      { type: 'CompressContent', properties: { Mode: 'decompress' }, next: 'success' },
      replaceInLines('\\b(?:\\d{4}-){3}(\\d{4})\\b', 'xxxx-$1'),
      replaceInLines('^(\\d{4})-(\\d\\d)-(\\d\\d)', '$3.$2.$1'),
      { type: 'CompressContent', properties: { Mode: 'compress', 'Compression Format': 'gzip' }, next: 'success' },
      putFile,
    ],
  },
  'sort-syslog': {
    target: 2,
    count: 70_000,
    input: syslog,
    normalize: gunzipped,
    steps: [
      getFile,
      splitLines,
      {
        type: 'RouteOnContent',
        properties: { 'Match Requirement': 'content must contain match', wanted: '(sshd|kernel)\\[\\d+\\]' },
        next: 'wanted',
        drop: ['unmatched'],
      },
      { type: 'ParseSyslog', next: 'success' },
      rewrite('${syslog.hostname}\t${syslog.severity}\t${syslog.timestamp}\t${syslog.body}'),
      {
        type: 'MergeContent',
        properties: {
          'Correlation Attribute Name': 'syslog.severity',
          'Maximum number of Bins': '10',
          'Maximum Number of Entries': '100000',
          'Delimiter Strategy': 'Text',
          Demarcator: '\n',
        },
        next: 'merged',
        drop: ['original'],
      },
      { type: 'CompressContent', properties: { Mode: 'compress', 'Compression Format': 'gzip' }, next: 'success' },
      uniqueName,
      putFile,
    ],
  },
  'wide-table': {
    target: 2,
    count: 200_000,
    input: readings,
    services: {
      semicolons,
      tabs: { type: 'CSVRecordSetWriter', properties: { 'Value Separator': '\\t', 'Quote Mode': 'ALL' } },
    },
    steps: [
      getFile,
      {
        type: 'UpdateRecord',
        properties: {
          ...records('semicolons', 'tabs'),
          'Replacement Value Strategy': 'record-path-value',
          '/day': "format(toDate(/day, 'dd/MM/yyyy'), 'yyyy-MM-dd')",
          '/station': "replaceRegex(/station, '^station-', 'S')",
        },
        next: 'success',
      },
      putFile,
    ],
  },
  'rows-to-statements': {
    target: 2,
    count: 45_000,
    input: readings,
    services: { semicolons, json: { type: 'JsonRecordSetWriter', properties: { 'Pretty Print JSON': 'true' } } },
    steps: [
      getFile,
      {
        type: 'SplitRecord',
        properties: { ...records('semicolons', 'json'), 'Records Per Split': '1' },
        next: 'splits',
        drop: ['original'],
      },
      {
        type: 'EvaluateJsonPath',
        properties: { Destination: 'flowfile-attribute', station: '$[0].station', level: '$[0].channel_7' },
        next: 'matched',
      },
      rewrite("INSERT INTO levels VALUES (${station:substringAfter('-')}, ${level:replaceEmpty('NULL')});"),
      ...writeLines,
    ],
  },
  'news-feed': {
    target: 2,
    count: 30_000,
    input: newsFeed,
    steps: [
      getFile,
      { type: 'SplitXml', properties: { 'Split Depth': '2' }, next: 'split', drop: ['original'] },
      {
        type: 'EvaluateXQuery',
        properties: {
          Destination: 'flowfile-attribute',
          title: 'upper-case(/item/title)',
          words: "count(tokenize(/item/description, ' '))",
        },
        next: 'matched',
      },
      { type: 'CryptographicHashContent', properties: { 'Hash Algorithm': 'MD5' }, next: 'success' },
      {
        type: 'AttributesToCSV',
        properties: {
          'Attribute List': 'title,words',
          'Include Core Attributes': 'false',
          Destination: 'flowfile-content',
        },
        next: 'success',
      },
      ...writeLines,
    ],
  },
  'flatten-documents': {
    target: 2,
    count: 50_000,
    input(count, seed) {
      const random = randomSource(seed);
      return lines(count, (index) => JSON.stringify(post(random, index)));
    },
    steps: [
      getFile,
      splitLines,
      { type: 'FlattenJson', properties: { Separator: '_', 'Flatten Mode': 'normal' }, next: 'success' },
      { type: 'EncodeContent', properties: { 'Line Output Mode': 'SINGLE_LINE' }, next: 'success' },
      ...writeLines,
    ],
  },
  'grok-to-xml': {
    target: 2,
    count: 250_000,
    input: applicationLog,
    services: {
      grok: {
        type: 'GrokReader',
        properties: {
          'Grok Expressions':
            '%{TIMESTAMP_ISO8601:time} %{LOGLEVEL:level} \\[%{DATA:thread}\\] %{NOTSPACE:logger} %{GREEDYDATA:message}',
        },
      },
      xml: { type: 'XMLRecordSetWriter', properties: { 'Name of Root Tag': 'log', 'Name of Record Tag': 'entry' } },
    },
    steps: [getFile, { type: 'ConvertRecord', properties: records('grok', 'xml'), next: 'success' }, putFile],
  },
};
