/** Small flow definitions, complete enough for real NiFi to run. */

type Json = Record<string, unknown>;

const position = { x: 0, y: 0 };

export const processor = (name: string, type: string, properties: Json = {}, more: Json = {}) => ({
  identifier: name.replaceAll(/\W/g, '-'),
  componentType: 'PROCESSOR',
  name,
  type: `org.apache.nifi.processors.${type}`,
  bundle: { group: 'org.apache.nifi', artifact: 'nifi-standard-nar', version: '2.9.0' },
  properties,
  propertyDescriptors: {},
  style: {},
  position,
  schedulingPeriod: '0 sec',
  schedulingStrategy: 'TIMER_DRIVEN',
  executionNode: 'ALL',
  penaltyDuration: '30 sec',
  yieldDuration: '1 sec',
  bulletinLevel: 'WARN',
  runDurationMillis: 0,
  concurrentlySchedulableTaskCount: 1,
  autoTerminatedRelationships: [],
  scheduledState: 'ENABLED',
  ...more,
});

export const port = (type: 'INPUT_PORT' | 'OUTPUT_PORT', name: string, identifier = name) => ({
  identifier,
  componentType: type,
  type,
  name,
  position,
  concurrentlySchedulableTaskCount: 1,
});

interface End {
  readonly identifier: string;
  readonly componentType: string;
  readonly groupId?: string;
}

const end = ({ identifier, componentType, groupId }: End) => ({
  id: identifier,
  type: componentType,
  ...(groupId && { groupId }),
});

export const connection = (from: End, to: End, relationship = '') => ({
  identifier: [from.groupId, from.identifier, relationship, to.identifier].join('-'),
  componentType: 'CONNECTION',
  source: end(from),
  destination: end(to),
  selectedRelationships: [relationship],
  labelIndex: 0,
  zIndex: 0,
  backPressureObjectThreshold: 10_000,
  backPressureDataSizeThreshold: '1 GB',
  flowFileExpiration: '0 sec',
  prioritizers: [],
  bends: [],
});

export const group = (name: string, parts: Json = {}) => ({
  identifier: name.replaceAll(/\W/g, '-'),
  componentType: 'PROCESS_GROUP',
  name,
  position,
  processGroups: [],
  processors: [],
  inputPorts: [],
  outputPorts: [],
  connections: [],
  controllerServices: [],
  funnels: [],
  labels: [],
  remoteProcessGroups: [],
  ...parts,
});

export const definition = (name: string, parts: Json = {}) => ({
  flowContents: group(name, parts),
  parameterContexts: {},
  externalControllerServices: {},
  flowEncodingVersion: '1.0',
});

const portsOf = (name: string) =>
  [port('INPUT_PORT', 'In', `${name}-in`), port('OUTPUT_PORT', 'Out', `${name}-out`)] as const;

/** In → appends `+name` to the content → the versioned flow `nested`, if given → Out. */
export function appendingFlow(name: string, nested?: { name: string; coordinates: Json }) {
  const [input, output] = portsOf(name);
  const properties = {
    'Replacement Strategy': 'Append',
    'Evaluation Mode': 'Entire text',
    'Replacement Value': `+${name}`,
  };
  const step = processor(`Append ${name}`, 'standard.ReplaceText', properties, {
    autoTerminatedRelationships: ['failure'],
  });
  const parts = { inputPorts: [input], outputPorts: [output], processors: [step] };
  if (!nested)
    return definition(name, { ...parts, connections: [connection(input, step), connection(step, output, 'success')] });

  const stub = group(`Use ${nested.name}`, { versionedFlowCoordinates: nested.coordinates });
  const [innerInput, innerOutput] = portsOf(nested.name).map((inner) => ({ ...inner, groupId: stub.identifier }));
  const connections = [
    connection(input, step),
    connection(step, innerInput!, 'success'),
    connection(innerOutput!, output),
  ];
  return definition(name, { ...parts, processGroups: [stub], connections });
}

/** Three stages of one flow's life, for diffs and diagrams. */
export function ordersFlow(stage: 1 | 2 | 3) {
  const consume = processor('Read orders', 'kafka.ConsumeKafka', { Topics: 'orders' });
  const validate = processor('Validate', 'standard.ValidateRecord');
  const query = processor('Select large orders', 'standard.QueryRecord', {
    large: `SELECT * FROM FLOWFILE WHERE total > ${stage < 3 ? 500 : 1000}`,
  });
  const enrich = processor('Add customer', 'standard.LookupRecord', { key: '/customerId' });
  const store = processor('Store', 'standard.PutDatabaseRecord', {
    'Table Name': stage < 3 ? 'orders' : 'orders_enriched',
  });
  const mail = processor('Mail finance', 'standard.PutEmail', { To: 'finance@example.org' });
  const archive = processor('Keep rejects', 'aws.s3.PutS3Object', { Bucket: 'rejects' });
  const common = [connection(consume, validate, 'success'), connection(validate, query, 'valid')];
  const rejects = stage > 1 ? [connection(validate, archive, 'invalid')] : [];
  const rest =
    stage < 3
      ? [connection(query, store, 'large'), connection(query, mail, 'large')]
      : [connection(query, enrich, 'large'), connection(enrich, store, 'matched')];
  return definition('Orders', {
    processors: [consume, validate, query, store, stage < 3 ? mail : enrich, ...(stage > 1 ? [archive] : [])],
    connections: [...common, ...rejects, ...rest],
  });
}
