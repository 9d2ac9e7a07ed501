import type { XmlElement } from '@headrace/sdk/xml';
import type { JsonObject } from '../read/fields.ts';
import { unreadable } from '../read/unreadable.ts';
import { placed } from './placed.ts';

/** The `flow.xml` of a 0.x or 1.x NiFi in the shape of a `flow.json`. */
export function flowXmlToDocument(controller: XmlElement): JsonObject {
  const root = controller.child('rootGroup');
  if (!root) throw unreadable('This flow.xml has no <rootGroup>, so it holds no flow.', controller.place);
  const listed = (name: string): XmlElement[] => controller.child(`${name}s`)?.children(name) ?? [];
  const contexts = listed('parameterContext');
  const contextName = (id: string | undefined): string | undefined =>
    id && (contexts.find((context) => context.text('id') === id)?.text('name') ?? id);
  return {
    rootGroup: group(root, contextName),
    controllerServices: listed('controllerService').map(component),
    reportingTasks: listed('reportingTask').map(component),
    parameterContexts: contexts.map((context) => ({
      ...placed(context),
      inheritedParameterContexts: context.texts('inheritedParameterContextId').map(contextName),
      parameters: context.children('parameter').map((each) => each.pick('name', 'description', 'sensitive', 'value')),
    })),
  };
}

const element = (xml: XmlElement): JsonObject => ({ ...placed(xml), position: xml.child('position')?.attributes });

function group(xml: XmlElement, contextName: (id: string | undefined) => string | undefined): JsonObject {
  const port = (each: XmlElement): JsonObject => ({ ...element(each), ...each.pick('allowRemoteAccess') });
  return {
    ...element(xml),
    processors: xml.children('processor').map(processor),
    controllerServices: xml.children('controllerService').map(component),
    inputPorts: xml.children('inputPort').map(port),
    outputPorts: xml.children('outputPort').map(port),
    funnels: xml.children('funnel').map(element),
    connections: xml.children('connection').map(connection),
    processGroups: xml.children('processGroup').map((inner) => group(inner, contextName)),
    remoteProcessGroups: xml.children('remoteProcessGroup').map(remoteGroup),
    parameterContextName: contextName(xml.text('parameterContextId')),
    variables: Object.fromEntries(
      xml.children('variable').map(({ attributes }) => [attributes.name ?? '', attributes.value]),
    ),
    flowFileConcurrency: xml.text('flowfileConcurrency'),
    flowFileOutboundPolicy: xml.text('flowfileOutboundPolicy'),
  };
}

const component = (xml: XmlElement): JsonObject => ({
  ...element(xml),
  ...xml.pick('annotationData', 'scheduledState', 'schedulingPeriod', 'schedulingStrategy'),
  type: xml.text('class'),
  properties: Object.fromEntries(xml.children('property').map((each) => [each.text('name') ?? '', each.text('value')])),
});

const processor = (xml: XmlElement): JsonObject => ({
  ...component(xml),
  ...xml.pick('retryCount', 'backoffMechanism', 'maxBackoffPeriod'),
  penaltyDuration: xml.text('penalizationPeriod'),
  yieldDuration: xml.text('yieldPeriod'),
  autoTerminatedRelationships: xml.texts('autoTerminatedRelationship'),
  // NiFi writes the singular, and its schema has the plural.
  retriedRelationships: xml.texts('retriedRelationship', 'retriedRelationships'),
});

const connection = (xml: XmlElement): JsonObject => ({
  ...placed(xml),
  source: { id: xml.text('sourceId'), groupId: xml.text('sourceGroupId') },
  destination: { id: xml.text('destinationId'), groupId: xml.text('destinationGroupId') },
  selectedRelationships: xml.texts('relationship'),
  flowFileExpiration: xml.text('flowFileExpiration'),
});

function remoteGroup(xml: XmlElement): JsonObject {
  const port = (each: XmlElement): JsonObject => ({
    ...element(each),
    targetId: each.text('targetId') ?? each.text('id'),
    useCompression: each.text('useCompression'),
    batchSize: { count: each.text('batchCount'), size: each.text('batchSize'), duration: each.text('batchDuration') },
  });
  return {
    ...element(xml),
    ...xml.pick('transportProtocol', 'proxyHost', 'proxyPort', 'proxyUser'),
    targetUris: xml.text('urls') ?? xml.text('url'),
    communicationsTimeout: xml.text('timeout'),
    inputPorts: xml.children('inputPort').map(port),
    outputPorts: xml.children('outputPort').map(port),
  };
}
