import { accessLog, events, ordersCsv, ordersJson } from '../data.ts';
import {
  getFile,
  jsonLines,
  orderSchema,
  putFile,
  records,
  splitLines,
  writeLines,
  type Workload,
} from '../workload.ts';

const csvToJson = {
  count: 500_000,
  input: ordersCsv,
  steps: [getFile, { type: 'ConvertRecord', properties: records('csv', 'json'), next: 'success' }, putFile],
  services: { csv: { type: 'CSVReader' }, json: jsonLines },
};

const fastestReader = {
  ...orderSchema,
  'CSV Parser': 'fast-csv',
  'CSV Format': 'rfc-4180',
  'Treat First Line as Header': 'true',
};

export const workloads: Record<string, Workload> = {
  start: { ...csvToJson, target: 10, cold: true, count: 10 },
  'csv-to-json': { ...csvToJson, target: 3 },
  'csv-to-json-tuned': {
    ...csvToJson,
    target: 2,
    services: { csv: { type: 'CSVReader', properties: fastestReader }, json: jsonLines },
  },
  'route-events': {
    target: 10,
    count: 100_000,
    input: events,
    steps: [
      getFile,
      splitLines,
      {
        type: 'EvaluateJsonPath',
        properties: { Destination: 'flowfile-attribute', type: '$.type', user: '$.user.name', time: '$.time' },
        next: 'matched',
        drop: ['unmatched'],
      },
      {
        type: 'RouteOnAttribute',
        properties: { keep: "${type:equals('heartbeat'):not()}" },
        next: 'keep',
        drop: ['unmatched'],
      },
      {
        type: 'UpdateAttribute',
        properties: {
          day: "${time:format('yyyy-MM-dd', 'UTC')}",
          key: '${user:toUpper():append("/"):append(${type})}',
        },
        next: 'success',
      },
      {
        type: 'ReplaceText',
        properties: {
          'Replacement Strategy': 'Prepend',
          'Evaluation Mode': 'Entire text',
          'Replacement Value': '${day} ${key} ',
        },
        next: 'success',
      },
      ...writeLines,
    ],
  },
  'parse-logs': {
    target: 10,
    count: 100_000,
    input: accessLog,
    steps: [
      getFile,
      splitLines,
      {
        type: 'ExtractText',
        properties: { log: '^(\\S+) \\S+ \\S+ \\[([^\\]]+)\\] "(\\w+) (\\S+) [^"]*" (\\d{3}) (\\d+)' },
        next: 'matched',
        drop: ['unmatched'],
      },
      {
        type: 'RouteOnAttribute',
        properties: { keep: "${log.5:equals('304'):not()}" },
        next: 'keep',
        drop: ['unmatched'],
      },
      {
        type: 'ReplaceText',
        properties: {
          'Replacement Strategy': 'Always Replace',
          'Evaluation Mode': 'Entire text',
          'Replacement Value':
            "${log.2:toDate('dd/MMM/yyyy:HH:mm:ss Z'):toNumber()},${log.1},${log.3},${log.4:escapeCsv()},${log.5},${log.6:divide(1024)}",
        },
        next: 'success',
      },
      ...writeLines,
    ],
  },
  'record-etl': {
    target: 4,
    count: 500_000,
    input: ordersJson,
    services: { orders: { type: 'JsonTreeReader', properties: orderSchema }, json: jsonLines },
    steps: [
      getFile,
      {
        type: 'UpdateRecord',
        properties: {
          ...records('orders', 'json'),
          'Replacement Value Strategy': 'record-path-value',
          '/country': 'toUpperCase(/country)',
          '/email': "substringAfter(/email, '@')",
        },
        next: 'success',
      },
      {
        type: 'QueryRecord',
        properties: {
          ...records('orders', 'json'),
          large:
            'SELECT id, customer, email, country, quantity * price AS total FROM FLOWFILE WHERE paid AND quantity > 5',
        },
        next: 'large',
        drop: ['original'],
      },
      putFile,
    ],
  },
  jolt: {
    target: 5,
    count: 100_000,
    input: events,
    steps: [
      getFile,
      splitLines,
      {
        type: 'JoltTransformJSON',
        properties: {
          'Jolt Specification': JSON.stringify([
            {
              operation: 'shift',
              spec: { id: 'event.id', type: 'event.kind', user: { '*': 'user_&' }, items: { '*': { sku: 'skus[]' } } },
            },
            { operation: 'default', spec: { source: 'web' } },
          ]),
        },
        next: 'success',
      },
      ...writeLines,
    ],
  },
};
