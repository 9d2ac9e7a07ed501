import type { XmlElement } from '@headrace/sdk/xml';
import type { JsonObject } from '../read/fields.ts';
import { unreadable } from '../read/unreadable.ts';
import { placed } from './placed.ts';

/** A 0.x or 1.x template in the shape of a JSON flow definition. */
export function templateToDocument(template: XmlElement): JsonObject {
  const snippet = template.child('snippet');
  if (!snippet) throw unreadable('This template has no <snippet>. Export it again.', template.place);
  const name = template.text('name');
  const parts = snippet.elements.filter((part) => part.name !== 'controllerServices' && part.name !== 'labels');
  // A template of just one group is that group, so that its ports are the flow's ports.
  const only = parts.length === 1 && parts[0]!.name === 'processGroups' ? parts[0] : undefined;
  const flowContents = only
    ? group(only, snippet.children('controllerServices'))
    : { ...placed(template), identifier: 'root', comments: template.text('description'), ...contents(snippet) };
  return { flow: { name }, flowContents };
}

const element = (xml: XmlElement): JsonObject => ({ ...placed(xml), position: xml.child('position')?.pick('x', 'y') });

function mapOf(
  xml: XmlElement | undefined,
  read: (value: XmlElement) => unknown = ({ content }) => content,
): JsonObject {
  return Object.fromEntries(
    (xml?.children('entry') ?? []).map((entry) => {
      const value = entry.child('value');
      return [entry.text('key') ?? '', value ? read(value) : null];
    }),
  );
}

function group(xml: XmlElement, outerServices: XmlElement[] = []): JsonObject {
  return {
    ...element(xml),
    ...contents(xml.child('contents') ?? xml, outerServices),
    variables: mapOf(xml.child('variables')),
    flowFileConcurrency: xml.text('flowfileConcurrency'),
    flowFileOutboundPolicy: xml.text('flowfileOutboundPolicy'),
  };
}

function contents(xml: XmlElement, outerServices: XmlElement[] = []): JsonObject {
  // A 0.x template lists a service once for each use.
  const services = new Map([...outerServices, ...xml.children('controllerServices')].map((s) => [s.text('id'), s]));
  const port = (each: XmlElement): JsonObject => ({ ...element(each), ...each.pick('allowRemoteAccess') });
  return {
    processors: xml.children('processors').map(processor),
    controllerServices: [...services.values()].map((service) => component(service, service)),
    inputPorts: xml.children('inputPorts').map(port),
    outputPorts: xml.children('outputPorts').map(port),
    funnels: xml.children('funnels').map(element),
    connections: xml.children('connections').map(connection),
    processGroups: xml.children('processGroups').map((inner) => group(inner)),
    remoteProcessGroups: xml.children('remoteProcessGroups').map(remoteGroup),
  };
}

function component(xml: XmlElement, config: XmlElement): JsonObject {
  return {
    ...element(xml),
    ...config.pick('comments', 'annotationData'),
    type: xml.text('type'),
    properties: mapOf(config.child('properties')),
    propertyDescriptors: mapOf(config.child('descriptors'), (descriptor) => descriptor.pick('sensitive')),
  };
}

function processor(xml: XmlElement): JsonObject {
  const config = xml.child('config') ?? xml;
  const relationshipsWith = (flag: string): (string | undefined)[] =>
    xml
      .children('relationships')
      .filter((relationship) => relationship.text(flag) === 'true')
      .map((relationship) => relationship.text('name'));
  return {
    ...component(xml, config),
    ...config.pick('schedulingPeriod', 'schedulingStrategy', 'penaltyDuration', 'yieldDuration'),
    ...config.pick('retryCount', 'backoffMechanism', 'maxBackoffPeriod'),
    scheduledState: xml.text('state'),
    autoTerminatedRelationships: [
      ...relationshipsWith('autoTerminate'),
      ...config.texts('autoTerminatedRelationships'),
    ],
    retriedRelationships: [...relationshipsWith('retry'), ...config.texts('retriedRelationships')],
  };
}

const connection = (xml: XmlElement): JsonObject => ({
  ...placed(xml),
  source: xml.child('source')?.pick('id', 'groupId'),
  destination: xml.child('destination')?.pick('id', 'groupId'),
  selectedRelationships: xml.texts('selectedRelationships'),
  flowFileExpiration: xml.text('flowFileExpiration'),
});

function remoteGroup(xml: XmlElement): JsonObject {
  const ports = (name: string): JsonObject[] | undefined =>
    xml
      .child('contents')
      ?.children(name)
      .map((port) => ({
        ...placed(port),
        // Before 1.5 a remote port went by its identifier on the remote instance.
        targetId: port.text('targetId') ?? port.text('id'),
        useCompression: port.text('useCompression'),
        batchSize: port.child('batchSettings')?.pick('count', 'size', 'duration'),
      }));
  return {
    ...element(xml),
    ...xml.pick('targetUri', 'targetUris', 'transportProtocol', 'communicationsTimeout'),
    ...xml.pick('proxyHost', 'proxyPort', 'proxyUser'),
    inputPorts: ports('inputPorts'),
    outputPorts: ports('outputPorts'),
  };
}
