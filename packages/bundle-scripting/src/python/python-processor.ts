import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Template } from '@headrace/expression';
import {
  defineProcessor,
  parseResources,
  type PerFlowFile,
  type ProcessorDefinition,
  type Properties,
  type Values,
} from '@headrace/sdk';
import { textCalls } from '../host/environment-calls.ts';
import { hostedStep, processorHost } from '../host/hosted-step.ts';
import type { Calls } from '../host/script-host.ts';
import { ScriptEnvironment, templatesOf } from '../scripts/environment.ts';
import { bindingProperties } from '../scripts/script.ts';
import { keyOf, propertyOf, type Descriptor } from './descriptors.ts';
import { addJsonServices, recordTransformProperties, recordTransformStep } from './record-transform.ts';
import { askPython, Dependencies, pythonCommand } from './runtime.ts';

export interface PythonClass {
  readonly className: string;
  readonly file: string;
  /** The folder of its package, if it is not a loose file. */
  readonly package: string | undefined;
}

interface Description {
  readonly kind: 'FlowFileTransform' | 'RecordTransform' | 'FlowFileSource';
  readonly summary: string;
  readonly properties: readonly Descriptor[];
  readonly relationships: readonly { readonly name: string; readonly isOptional: boolean }[];
  readonly hasDynamicProperties: boolean;
  readonly validates: boolean;
}

const literal = (text: string): Template => ({
  source: text,
  constant: text,
  resultType: 'string',
  evaluate: () => text,
});

type Given = string | PerFlowFile<string> | undefined;

function templatesFor(
  descriptors: readonly Descriptor[],
  values: Values<Properties, typeof bindingProperties>,
): Map<string, Template> {
  const declared = descriptors.flatMap(({ name }): [string, Template][] => {
    const value = values[keyOf(name)] as Given;
    return value === undefined ? [] : [[name, typeof value === 'string' ? literal(value) : value.template]];
  });
  return new Map([...declared, ...templatesOf(values.dynamic)]);
}

async function dependenciesOf(source: PythonClass): Promise<Dependencies> {
  const file = source.package && join(source.package, 'requirements.txt');
  const declares = /\bdependencies\s*[:=]/.test(readFileSync(source.file, 'utf8'));
  const requirements = declares ? await askPython<string[]>({ op: 'requirements', ...source }) : [];
  return new Dependencies(requirements, file && existsSync(file) ? file : undefined);
}

/** Imports the class to learn its properties. Dependencies are not installed for that: stand-ins take their place. */
export async function loadPythonProcessor(source: PythonClass): Promise<ProcessorDefinition> {
  const dependencies = await dependenciesOf(source);
  const loading = { ...source, libraries: dependencies.folder };
  const described = await askPython<Description>({ op: 'describe', ...loading, standIns: !dependencies.areInstalled });
  const { kind, properties: descriptors } = described;
  const isSource = kind === 'FlowFileSource';
  const takesRecords = kind === 'RecordTransform';
  const properties: Properties = {
    ...(takesRecords && recordTransformProperties),
    ...Object.fromEntries(descriptors.map((descriptor) => [keyOf(descriptor.name), propertyOf(descriptor)])),
  };
  const calls: Calls = {
    resources(_, name: string, text: string) {
      const definition = descriptors.find((descriptor) => descriptor.name === name)?.resource;
      if (!definition) throw new Error(`The property "${name}" has no resource_definition.`);
      return parseResources(text, definition).asResources();
    },
  };

  return defineProcessor({
    type: source.className,
    summary: described.summary,
    input: isSource ? 'forbidden' : 'required',
    effect: 'calls',
    properties,
    dynamic: (described.hasDynamicProperties ? bindingProperties : undefined) as typeof bindingProperties,
    relationships: [
      ...new Set([
        ...described.relationships.map(({ name }) => name),
        ...(isSource ? ['success'] : ['original', 'failure']),
      ]),
    ],
    optionalRelationships: [
      'original',
      ...described.relationships.flatMap(({ name, isOptional }) => (isOptional ? name : [])),
    ],
    migrate: takesRecords ? addJsonServices : undefined,
    async validate(values, validation) {
      for (const { name, scope } of descriptors)
        if (scope === 'ENVIRONMENT') (values[keyOf(name)] as PerFlowFile<string> | undefined)?.();
      if (!described.validates || !dependencies.areInstalled) return;
      const given = [...templatesFor(descriptors, values)].map(([name, { source, constant }]) => [
        name,
        source,
        constant ?? null,
      ]);
      const problems = await askPython<string[]>(
        { op: 'validate', ...loading, properties: given },
        { ...calls, ...textCalls((text) => validation.compile(text)) },
      );
      for (const problem of problems) validation.error(problem);
    },
    async create(values, context) {
      const usesState = source.package !== undefined || readFileSync(source.file, 'utf8').includes('getStateManager');
      const environment = new ScriptEnvironment(
        context,
        templatesFor(descriptors, values),
        usesState ? await context.state() : undefined,
      );
      const command = async (): Promise<ReturnType<typeof pythonCommand>> => {
        if (!dependencies.areInstalled) context.log.info('Installing its Python dependencies.');
        await dependencies.install();
        return pythonCommand();
      };
      const start = { op: 'processor', ...loading, keepsOriginal: !isSource && context.isConnected('original') };
      const host = processorHost({ language: 'Python', command, start, calls }, environment, context);
      return takesRecords
        ? recordTransformStep(host, values as never, context)
        : hostedStep(host, environment, context);
    },
  });
}
