import { gzipSync } from 'node:zlib';
import { ConfigurationError } from '@headrace/sdk';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readFlow } from '../index.ts';

const read = (text: string | Uint8Array) => readFlow(Buffer.from(text), 'flow.xml');

const processor = `<processors><id>p</id><name>Tag</name><type>org.example.Tag</type><state>DISABLED</state>
  <config><schedulingPeriod>5 sec</schedulingPeriod><retryCount>2</retryCount><properties>
    <entry><key>number</key><value>007</value></entry>
    <entry><key>space</key><value> &#xD;\n</value></entry>
    <entry><key>markup</key><value>&lt;a&gt;<![CDATA[&amp;]]></value></entry>
    <entry><key>empty</key><value></value></entry>
    <entry><key>unset</key></entry>
  </properties></config>
  <relationships><name>failure</name><autoTerminate>true</autoTerminate><retry>true</retry></relationships>
  <relationships><name>success</name><autoTerminate>false</autoTerminate></relationships></processors>`;
const service = '<controllerServices><id>s</id><type>org.example.Pool</type></controllerServices>';
const template = (snippet: string) =>
  `<?xml version="1.0"?>\n<template><name>Orders</name><snippet>\n${snippet}</snippet></template>`;

it('reads a template, with values as exact text', async () => {
  const { name, root } = await read(template(processor + service + service));
  expect(name).toBe('Orders');
  expect(root.services).toHaveLength(1);
  expect(root.processors[0]!.properties).toEqual({
    number: '007',
    space: ' \r\n',
    markup: '<a>&amp;',
    empty: '',
    unset: null,
  });
  expect(root.processors[0]).toMatchObject({
    disabled: true,
    autoTerminated: ['failure'],
    retry: { relationships: ['failure'], count: 2 },
    schedule: { period: '5 sec' },
    place: { file: 'flow.xml', line: 3, column: 1 },
  });
});

it('takes a template of one group for that group', async () => {
  const variables = '<variables><entry><key>a</key><value>1</value></entry></variables>';
  const group = `<processGroups><id>g</id>${variables}<contents><inputPorts><id>i</id><name>In</name></inputPorts></contents></processGroups>`;
  const { root } = await read(`\n${template(group + service)}`);
  expect(root).toMatchObject({ id: 'g', variables: { a: '1' }, inputPorts: [{ name: 'In' }], services: [{ id: 's' }] });
});

it('tells a remote port from the local port whose identifier it shares', async () => {
  const port = '<inputPorts><id>i</id><name>Logs</name></inputPorts>';
  const remote = `<remoteProcessGroups><id>r</id><targetUri>https://example.org/nifi</targetUri><contents>${port}</contents></remoteProcessGroups>`;
  const connection =
    '<connections><id>c</id><source><id>i</id></source><destination><id>i</id><groupId>r</groupId></destination></connections>';
  const { root } = await read(template(port + remote + connection));
  expect(root.remoteGroups[0]).toMatchObject({
    urls: ['https://example.org/nifi'],
    inputPorts: [{ id: 'i@r', targetId: 'i' }],
  });
  expect(root.connections[0]).toMatchObject({ from: root.inputPorts[0]!.id, to: 'i@r' });
});

it('reads a flow.xml.gz', async () => {
  const flow = await read(
    gzipSync(`<flowController><parameterContexts>
      <parameterContext><id>1</id><name>Main</name><inheritedParameterContextId>2</inheritedParameterContextId></parameterContext>
      <parameterContext><id>2</id><name>Base</name><parameter><name>key</name><sensitive>true</sensitive><value>enc{ab}</value></parameter></parameterContext>
    </parameterContexts><rootGroup><id>r</id><name>NiFi Flow</name><variable name="a" value="1"/><parameterContextId>1</parameterContextId>
      <processor><id>p</id><class>org.example.Get</class><position x="1.5" y="2"/><penalizationPeriod>5 sec</penalizationPeriod>
        <property><name>Password</name><value>enc{ab}</value></property><retriedRelationship>failure</retriedRelationship></processor>
      <funnel><id>f</id></funnel>
      <connection><id>c</id><sourceId>p</sourceId><destinationId>f</destinationId><relationship>success</relationship></connection>
    </rootGroup><controllerServices><controllerService><id>s</id><class>org.example.Pool</class></controllerService></controllerServices></flowController>`),
  );
  expect(flow.parameterContexts).toMatchObject([
    { name: 'Main', inherits: ['Base'] },
    { parameters: [{ value: null, sensitive: true }] },
  ]);
  expect(flow.root).toMatchObject({
    parameterContext: 'Main',
    variables: { a: '1' },
    services: [{ name: 'Pool' }],
    connections: [{ from: 'p', to: 'f', relationships: ['success'] }],
    processors: [
      {
        position: { x: 1.5, y: 2 },
        penaltyDuration: '5 sec',
        properties: { Password: null },
        retry: { relationships: ['failure'] },
      },
    ],
  });
});

it.each([
  ['<template>\n<snippet></template>', /flow.xml:2:\d+: .*not well-formed/],
  ['<!DOCTYPE html><html></html>', /web page/],
  ['<template/>', /no <snippet>/],
  ['<!DOCTYPE t [<!ENTITY e "x">]><template>&e;</template>', /undefined entity/],
  ['<a>'.repeat(1000), /deeper than 300/],
  [template('<processors><id>p</id></processors>'), /flow.xml:3:1: .*type is missing/],
])('refuses XML that is no flow (%#)', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

it('never crashes on a template with a piece cut out', async () => {
  const whole = template(processor + service);
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length), fc.nat(60), async (start, length) => {
      const outcome = await read(whole.slice(0, start) + whole.slice(start + length)).then(
        JSON.stringify,
        (error: unknown) => error,
      );
      expect(typeof outcome === 'string' || outcome instanceof ConfigurationError).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
