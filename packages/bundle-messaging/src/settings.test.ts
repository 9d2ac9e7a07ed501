import { Content } from '@headrace/sdk';
import { chainFlow, type Chain } from '@headrace/testing';
import { validateFlow } from 'headrace';
import { describe, expect, it } from 'vitest';
import { factoryOf } from './jms/connection-factory.ts';
import { splitterFor } from './mqtt/demarcated.ts';

describe('a JMS broker URI', () => {
  it.each([
    ['a:1', ['a:1']],
    ['tcp://a', ['a:61616']],
    ['amqps://[::1]', ['::1:5671 TLS']],
    ['failover:(ssl://a:1?x=1,nio://b:2)?randomize=false', ['a:1 TLS', 'b:2']],
    ['failover://tcp://a:1,tcp://b:2', ['a:1', 'b:2']],
    ['(tcp://a:1,tcp://b:2)?ha=true;sslEnabled=true', ['a:1 TLS', 'b:2 TLS']],
    ['tcp://a:1?protocols=AMQP,CORE', ['a:1']],
  ])('%s', (uri, expected) => {
    const { brokers } = factoryOf({ uri });
    expect(brokers.map(({ host, port, isSecure }) => `${host}:${port}${isSecure ? ' TLS' : ''}`)).toEqual(expected);
  });

  it('may hold the login', () => {
    const { username, password, clientId } = factoryOf({
      uri: 'tcp://a?jms.userName=me&jms.password=uri+word&jms.clientID=c',
    });
    expect([username, password?.reveal(), clientId]).toEqual(['me', 'uri+word', 'c']);
  });
});

const JMS = { 'Destination Name': 'q', broker: 'tcp://example.org:61616' };
const MQTT = { 'Broker URI': 'tcp://example.org', 'Topic Filter': 'a/#', 'Max Queue Size': '1' };

it.each([
  ['ConsumeJMS', { ...JMS, cf: 'com.ibm.mq.jms.MQQueueConnectionFactory' }, 'unsupported-value', /protocol of its own/],
  ['ConsumeJMS', { ...JMS, broker: 'vm://local' }, 'unsupported-value', /vm:/],
  ['ConsumeJMS', { ...JMS, trustStore: 'trust.jks' }, 'unsupported-value', /JMS SSL Context Service/],
  ['ConsumeJMS', { ...JMS, broker: null }, 'missing-property', /Connection Factory Service/],
  [
    'ConsumeJMS',
    { ...JMS, 'Destination Type': 'TOPIC', 'Durable subscription': 'true' },
    'missing-property',
    /Subscription Name/,
  ],
  ['ConsumeAMQP', { Queue: 'q', Brokers: 'amqp://example.org' }, 'invalid-value', /host:port/],
  ['ConsumeMQTT', { ...MQTT, 'Topic Filter': 'a/#/b' }, 'invalid-value', /last #/],
  ['ConsumeMQTT', { ...MQTT, 'Broker URI': 'example.org:1883' }, 'invalid-value', /tcp:\/\//],
])('%s refuses %o', async (type, properties, code, message) => {
  const chain: Chain = { source: true, steps: [{ type, properties }] };
  expect(await validateFlow(await chainFlow(chain))).toContainEqual(
    expect.objectContaining({ severity: 'error', code, message: expect.stringMatching(message) }),
  );
});

it.each([
  ['|', '|a||b|', ['a', '', 'b']],
  ['\\r?\\n', 'a\r\nb\n', ['a', 'b']],
  ['--', 'a---b--c', ['a', '-b', 'c']],
  [',', '', []],
])('the MQTT demarcator %s splits %j, wherever its chunks end', (demarcator, text, expected) => {
  for (let cut = 0; cut <= text.length; cut++) {
    const content = Content.concat([Content.from(text.slice(0, cut)), Content.from(text.slice(cut))]);
    expect(Array.from(splitterFor(demarcator)(content), (part) => part.text())).toEqual(expected);
  }
});
