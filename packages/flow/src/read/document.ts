import type { Flow, Parameter, ParameterContext } from '../flow.ts';
import { readReportingTask } from './components.ts';
import { Fields, isObject, type JsonObject } from './fields.ts';
import { readGroup } from './group.ts';
import { assignUniqueIds, entryOf, outlineOf, serviceScope } from './outline.ts';
import type { SourceMap } from './source-map.ts';
import { FORMATS, unreadable } from './unreadable.ts';
import { defined, isEncrypted, sensitiveValue } from './values.ts';

/** What the registry's stores and NiFi's REST API put around a snapshot, outermost first. */
const WRAPPERS = ['content', 'versionedFlowSnapshot', 'flowSnapshot'];

function unwrap(document: JsonObject): JsonObject {
  return WRAPPERS.reduce((outer, key) => (isObject(outer[key]) ? outer[key] : outer), document);
}

/** Reads any of NiFi's JSON forms. The XML forms are brought into one of these shapes first. */
export function readDocument(value: unknown, source: SourceMap): Flow {
  const document = new Fields(isObject(value) ? unwrap(value) : {}, source);
  const isInstance = document.has('rootGroup');
  const contents = document.child(isInstance ? 'rootGroup' : 'flowContents') ?? bareGroup(document, source);

  const outline = outlineOf(contents);
  if (isInstance) outline.controllerServices.push(...document.children('controllerServices').map((s) => entryOf(s)));
  // Within a NiFi's own flow.json, parameters and properties name services by their instance identifiers.
  assignUniqueIds(outline, (entry) => (isInstance && entry.instanceIdentifier) || entry.identifier);

  const root = readGroup(outline);
  const external = document
    .named('externalControllerServices')
    .map(([id, service]) => [id, service.text('name') ?? id]);
  const tasks = document
    .children('reportingTasks')
    .map((task) => readReportingTask(entryOf(task), serviceScope(outline)));
  return defined({
    name: document.child('flow')?.filled('name') ?? root.name,
    origin: source.file,
    root,
    parameterContexts: readContexts(document),
    externalServices: external.length > 0 ? (Object.fromEntries(external) as Record<string, string>) : undefined,
    reportingTasks: tasks.length > 0 ? tasks : undefined,
  });
}

/** Early registries stored the group with nothing around it. */
function bareGroup(document: Fields, { file }: SourceMap): Fields {
  if (document.has('identifier') && document.isList('processors')) return document;
  throw unreadable(
    `This JSON has no "flowContents", so it is not ${FORMATS}. In NiFi, use "Download flow definition".`,
    {
      file,
    },
  );
}

function readContexts(document: Fields): ParameterContext[] {
  const contexts = document.isList('parameterContexts')
    ? document.children('parameterContexts').map((context) => [context.required('name'), context] as const)
    : document.named('parameterContexts');
  return contexts.map(([key, context]) => ({
    name: context.filled('name') ?? key,
    parameters: context.children('parameters').map(readParameter),
    inherits: context.texts('inheritedParameterContexts'),
  }));
}

function readParameter(fields: Fields): Parameter {
  const value = fields.text('value');
  const sensitive = fields.flag('sensitive') ?? isEncrypted(value);
  return defined({
    name: fields.required('name'),
    value: sensitive ? sensitiveValue(value) : (value ?? null),
    sensitive: sensitive || undefined,
    description: fields.filled('description'),
  });
}
