import { runChain, type ChainResult } from '@headrace/testing';
import { BSON, MongoClient, ObjectId } from 'mongodb';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { describeSinkDelivery } from '../../../test/delivery/index.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { startMongoDb, type MongoServer } from '../../../test/servers/mongodb.ts';

const ID = '507f1f77bcf86cd799439011';
let server: MongoServer;
let client: MongoClient;
let collections = 0;

beforeAll(async () => {
  server = await startMongoDb();
  client = new MongoClient(server.uri);
}, 120_000);
afterAll(async () => {
  await client.close();
  await server.stop();
});
beforeEach(() => void collections++);

const collection = () =>
  client.db('shop').collection<{ _id?: number | ObjectId; [field: string]: unknown }>(`c${collections}`);
const place = () => ({ 'Mongo Database Name': 'shop', 'Mongo Collection Name': `c${collections}` });
const step = (type: string, properties = {}) => ({
  type,
  properties: { 'Client Service': 'mongo', ...place(), ...properties },
});
const services = (mongo = {}) => ({
  mongo: { type: 'MongoDBControllerService', properties: { 'Mongo URI': server.uri, ...mongo } },
  reader: { type: 'JsonTreeReader', properties: { 'Date Format': 'yyyy-MM-dd' } },
  writer: { type: 'JsonRecordSetWriter' },
});
const contents = ({ ports }: ChainResult) =>
  Object.fromEntries(Object.entries(ports).map(([port, all]) => [port.slice(2), all.map(({ content }) => content)]));
const runRaw = (type, properties, inputs?, attributes = {}) =>
  runChain({ services: services(), steps: [step(type, properties)], inputs, attributes, source: !inputs });
const run = async (type, properties, inputs?, attributes = {}) =>
  contents(await runRaw(type, properties, inputs, attributes));
const stored = () =>
  collection()
    .find({}, { projection: { _id: 0 } })
    .toArray();
const canonical = async () =>
  BSON.EJSON.serialize(await collection().findOne({}, { projection: { _id: 0 }, promoteValues: false }), {
    relaxed: false,
  });

/** One FlowFile for each line, so that they reach the processor in one batch. */
const runLines = async (type, properties, lines: string[]) =>
  contents(
    await runChain({
      services: services(),
      steps: [
        { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits', drop: ['original'] },
        step(type, properties),
      ],
      inputs: [lines.join('\n')],
    }),
  );

describe('PutMongo', () => {
  test('values keep their types and digits, also in the syntax of the shell', async () => {
    const text = `\ufeff{int: 1, 'long': 9007199254740993, whole: 1.0, exact: 0.12345678901234567890123, id: ObjectId('${ID}'),
      at: ISODate("2024-05-06T07:08:09"), zoned: {"$date": "2024-05-06T07:08:09+02:00"}, small: NumberLong(5), text: 'a: "b" /c/', like: /^a\\/b/i,}`;
    expect(Object.keys(await run('PutMongo', {}, [text]))).toEqual(['success']);
    expect(await canonical()).toEqual({
      int: { $numberInt: '1' },
      long: { $numberLong: '9007199254740993' },
      whole: { $numberDouble: '1.0' },
      exact: { $numberDecimal: '0.12345678901234567890123' },
      id: { $oid: ID },
      at: { $date: { $numberLong: String(Date.UTC(2024, 4, 6, 7, 8, 9)) } },
      zoned: { $date: { $numberLong: String(Date.UTC(2024, 4, 6, 5, 8, 9)) } },
      small: { $numberLong: '5' },
      text: 'a: "b" /c/',
      like: { $regularExpression: { pattern: '^a\\/b', options: 'i' } },
    });
  });

  test('a bad document fails alone, and one that is already there counts as delivered', async () => {
    await collection().insertOne({ _id: 1, n: 1 });
    const bad = [
      '{"_id":1,"n":2}',
      '[{"n":3}]',
      '{"n":4}{"n":5}',
      '{"a\\u0000":1}',
      '{"n":{"$numberInt":"3000000000"}}',
      '{"at":{"$date":"soon"}}',
      '{"n":',
    ];
    const good = ['{"_id":1,"n":1}', '{"n":6,"7":0,"__proto__":1}'];
    expect(await runLines('PutMongo', {}, [good[0]!, ...bad, good[1]!])).toEqual({ success: good, failure: bad });
    expect(await collection().countDocuments()).toBe(2);
  });

  test('updates by key happen in order, and a key is never a query', async () => {
    await collection().insertMany([{ k: 'other' }, { keyless: true }]);
    const lines = ['{"k":"a","v":1}', '{"k":"b","v":2}', '{"k":"a","v":3}', '{"v":4}', '{"k":{"$ne":null},"v":5}'];
    const result = await runLines('PutMongo', { Mode: 'update', Upsert: 'true', 'Update Query Key': 'k' }, lines);
    expect(result.failure).toContain('{"v":4}');
    expect(await stored()).toEqual(
      expect.arrayContaining([{ k: 'other' }, { keyless: true }, { k: 'a', v: 3 }, { k: 'b', v: 2 }]),
    );
  });

  test('operators, by id or by query, with the counts', async () => {
    const operators = { Mode: 'update', Upsert: 'true', 'put-mongo-update-mode': 'operators' };
    const byId = await runRaw('PutMongo', { ...operators, 'Update Query Key': '_id' }, [
      `{"_id":"${ID}","$set":{"n":1}}`,
    ]);
    expect(byId.ports['1.success']![0]!.attributes).toMatchObject({
      'mongo.put.upsert.id': ID,
      'mongo.put.update.match.count': '0',
    });
    await collection().insertOne({ n: 1 });
    const byQuery = { ...operators, 'Update Query': '{n: ${n}}', 'Update Method': 'flowfile-attribute' };
    const { ports } = await runRaw('PutMongo', byQuery, ['{"$inc":{"n":1}}'], {
      n: '1',
      'mongodb.update.mode': 'many',
    });
    expect(ports['1.success']![0]!.attributes['mongo.put.update.modify.count']).toBe('2');
    expect(await collection().findOne({ _id: new ObjectId(ID) })).toMatchObject({ n: 2 });
  });

  test('with the connection settings of NiFi 1, and a login', async () => {
    await client.db('admin').command({ createUser: 'writer', pwd: 'open sesame', roles: ['root'] });
    const uri = `${server.uri.replace('//', '//writer:open%20sesame@')}/?waitQueueMultiple=5`;
    const properties = { ...place(), 'Mongo URI': uri, 'Write Concern': 'MAJORITY', 'ssl-client-auth': 'REQUIRED' };
    await runChain({ steps: [{ type: 'PutMongo', properties }], inputs: ['{"n":1}'] });
    const login = (Password: string) =>
      runChain({
        services: services({ 'Database User': 'writer', Password }),
        steps: [step('PutMongo')],
        inputs: ['{"n":2}'],
      });
    await login('open sesame');
    await expect(login('not the one')).rejects.toThrow(/Authentication failed/);
    expect(await stored()).toEqual([{ n: 1 }, { n: 2 }]);
  });
});

test.each(['PutMongo', 'GetMongo', 'DeleteMongo'])('%s rolls back if there is no server', async (type) => {
  const absent = services({ 'Mongo URI': `mongodb://127.0.0.1:${await freePort()}/?serverSelectionTimeoutMS=100` });
  await expect(runChain({ services: absent, steps: [step(type)], inputs: ['{}', '{}'] })).rejects.toThrow(
    /MongoDB cannot be used/,
  );
});

describe('PutMongoRecord', () => {
  const reading = { 'Record Reader': 'reader' };

  test('fields get the types of their schema', async () => {
    await run('PutMongoRecord', reading, [
      '[{"n":1,"price":2.0,"day":"2024-05-06","tags":["a"],"ship":{"big":5000000000},"none":null}]',
    ]);
    expect(await canonical()).toEqual({
      n: { $numberInt: '1' },
      price: { $numberDouble: '2.0' },
      day: { $date: { $numberLong: String(new Date(2024, 4, 6).getTime()) } },
      tags: ['a'],
      ship: { big: { $numberLong: '5000000000' } },
      none: null,
    });
  });

  test.each([
    ['True', [1, 2, 4]],
    ['False', [1, 2, 3, 4]],
  ])('with Ordered %s, a refused record leaves %j', async (Ordered, ids) => {
    await collection().insertOne({ _id: 2, n: 0 });
    const lines = ['[{"_id":1,"n":1},{"_id":2,"n":2},{"_id":3,"n":3}]', '[{"_id":1,"n":1},{"_id":4,"n":4}]', '[{'];
    expect(await runLines('PutMongoRecord', { ...reading, Ordered }, lines)).toEqual({
      success: [lines[1]],
      failure: [lines[0], lines[2]],
    });
    expect(await collection().distinct('_id')).toEqual(ids);
  });

  test('upserts by a nested key, over many batches', async () => {
    const records = Array.from({ length: 5000 }, (_, n) => ({ key: { id: n % 3 }, n }));
    await run('PutMongoRecord', { ...reading, 'update-key-fields': 'key.id' }, [JSON.stringify(records)]);
    expect((await stored()).map(({ n }) => n)).toEqual([4998, 4999, 4997]);
  });
});

describe('reading', () => {
  beforeEach(async () => {
    const first = {
      _id: new ObjectId(ID),
      n: 1,
      at: new Date('2024-05-06T07:08:09Z'),
      d: new BSON.Double(2),
      big: 9007199254740993n,
    };
    await collection().insertMany([first, { _id: 2, n: 2 }, { _id: 3, n: 3 }]);
  });

  test('GetMongo as Extended and as Standard JSON', async () => {
    const { ports } = await runRaw('GetMongo', { 'Query Output Attribute': 'q' }, ['{n: {$lt: 2}}', 'no query']);
    expect(ports['1.success']).toMatchObject([
      {
        content: `{"_id": {"$oid": "${ID}"}, "n": 1, "at": {"$date": "2024-05-06T07:08:09Z"}, "d": 2.0, "big": 9007199254740993}`,
        attributes: { q: '{"n": {"$lt": 2}}', 'mongo.database.name': 'shop', 'mime.type': 'application/json' },
      },
    ]);
    expect([ports['1.original']!.length, ports['1.failure']![0]!.content]).toEqual([1, 'no query']);
    const standard = { 'JSON Type': 'Standard', 'use-pretty-printing': 'false', Limit: '1', 'Date Format': 'yyyy' };
    expect(await run('GetMongo', standard)).toEqual({
      success: [`{"_id":"${ID}","n":1,"at":"2024","d":2.0,"big":9007199254740993}`],
    });
  });

  test('GetMongo in groups, and with nothing found', async () => {
    const groups = { Projection: '{_id: 0, n: 1}', Sort: '{n: -1}', 'Results Per FlowFile': '2' };
    expect(await run('GetMongo', groups)).toEqual({
      success: ['[{\n  "n": 3\n}, {\n  "n": 2\n}]', '[{\n  "n": 1\n}]'],
    });
    expect(await run('GetMongo', { Query: '{n: 9}', 'Send Empty Result': 'true' })).toEqual({ success: [''] });
  });

  test('GetMongoRecord', async () => {
    const result = await run('GetMongoRecord', { 'Record Writer': 'writer', Projection: '{n: 1, big: 1}', Limit: '1' });
    expect(result).toEqual({ success: [`[{"_id":"${ID}","n":1,"big":9007199254740993}]`] });
  });

  test('RunMongoAggregation', async () => {
    const Query = '[{$group: {_id: null, sum: {$sum: "$n"}}}]';
    expect(await run('RunMongoAggregation', { Query }, ['x'])).toEqual({
      results: ['{"_id":null,"sum":6}'],
      original: ['x'],
    });
  });

  test('DeleteMongo', async () => {
    const query = '{"n":{"$gt":1}}';
    expect(await run('DeleteMongo', { 'Delete Mode': 'many' }, [query, query, ''])).toEqual({
      success: [query],
      failure: [query, ''],
    });
    expect(await collection().countDocuments()).toBe(1);
  });
});

describe('MongoDBLookupService', () => {
  beforeEach(async () => {
    await collection().insertMany([
      { _id: 1, code: 7, home: { city: 'Oslo' }, name: 'Ada', total: 9007199254740993n },
      { _id: 2, name: 'Without a code' },
    ]);
  });

  async function lookUp(settings: Record<string, string>, keys: Record<string, string>, input: string, mongo = {}) {
    const properties = {
      'Record Reader': 'reader',
      'Record Writer': 'writer',
      'Lookup Service': 'lookup',
      'Result RecordPath': '/found',
      'Routing Strategy': 'route-to-matched-unmatched',
      ...keys,
    };
    const all = { ...services(mongo), lookup: step('MongoDBLookupService', settings) };
    return contents(await runChain({ services: all, steps: [{ type: 'LookupRecord', properties }], inputs: [input] }));
  }

  test('all keys must match, and the document keeps its values', async () => {
    const input = '[{"c":7,"at":"Oslo"},{"c":7,"at":"Rome"}]';
    const { matched, unmatched } = await lookUp(
      { Projection: '{_id: 0, name: 1, total: 1}' },
      { code: '/c', 'home.city': '/at' },
      input,
    );
    expect(matched).toEqual(['[{"c":7,"at":"Oslo","found":{"name":"Ada","total":9007199254740993}}]']);
    expect(JSON.parse(unmatched![0]!)).toMatchObject([{ at: 'Rome' }]);
  });

  test('it gives one field, or the fields of a schema', async () => {
    expect(await lookUp({ 'Lookup Value Field': 'name' }, { code: '/c' }, '{"c":7}')).toEqual({
      matched: ['[{"c":7,"found":"Ada"}]'],
    });
    const schema = JSON.stringify({ type: 'record', name: 'r', fields: [{ name: 'code', type: 'string' }] });
    const typed = { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': schema };
    expect(await lookUp(typed, { code: '/c' }, '{"c":7}')).toEqual({ matched: ['[{"c":7,"found":{"code":"7"}}]'] });
  });

  test('without a server the transaction rolls back', async () => {
    const absent = { 'Mongo URI': `mongodb://127.0.0.1:${await freePort()}/?serverSelectionTimeoutMS=100` };
    await expect(lookUp({}, { code: '/c' }, '{"c":7}', absent)).rejects.toThrow(/MongoDB cannot be used/);
  });

  test.each(['{"c":null}', '{"c":{"$gt":0}}'])('%s matches nothing', async (input) => {
    expect(Object.keys(await lookUp({}, { code: '/c' }, input))).toEqual(['unmatched']);
  });
});

const received = () =>
  collection()
    .find()
    .map(({ message }) => message as string)
    .toArray();

describeSinkDelivery('PutMongo', {
  open: () => ({
    step: step('PutMongo'),
    services: services(),
    contentOf: (message) => JSON.stringify({ _id: message, message }),
    received,
  }),
  restart: () => server.restart(),
});

describeSinkDelivery('PutMongoRecord', {
  open: () => ({
    step: step('PutMongoRecord', { 'Record Reader': 'reader' }),
    services: services(),
    contentOf: (message) => JSON.stringify({ message }),
    received,
  }),
});
