// Writes docs/components from the component definitions, and their differences into docs/compatibility.md.
// With --check, fails if anything is out of date.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { formerNames } from '@headrace/engine';
import {
  simpleName,
  stockComponents,
  type ComponentDefinition,
  type ComponentKind,
  type ProcessorDefinition,
  type Properties,
  type Property,
} from 'headrace';
import { root, update } from './workspace.ts';

const FOLDER = 'docs/components';
const COMPATIBILITY = 'docs/compatibility.md';
const MARK = '<!-- The rest is written by scripts/generate-docs.ts, from the component definitions. -->';
const MOST_PROVIDERS = 3;
const INPUT = { allowed: 'It is a source when nothing feeds it.', forbidden: 'It is a source, and takes no input.' };
const HEADINGS: Record<ComponentKind, string> = {
  processor: 'Processors',
  service: 'Controller services',
  'reporting-task': 'Reporting tasks',
  'parameter-provider': 'Parameter providers',
};

function code(text: string): string {
  const shown = text.replaceAll('\n', '\\n');
  if (shown === '') return 'empty';
  return shown.includes('`') ? `\`\` ${shown} \`\`` : `\`${shown}\``;
}
const codes = (texts: readonly string[]): string => texts.map(code).join(', ');
const cell = (text: string): string => text.replaceAll('|', '\\|').replaceAll('\n', ' ');
const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');
const section = (title: string, body: string | false | undefined): string[] => (body ? [`## ${title}`, body] : []);

const definitions = await Promise.all(stockComponents.map((entry) => entry.load()));
definitions.sort((a, b) => simpleName(a.type).localeCompare(simpleName(b.type), 'en'));
const link = ({ type }: ComponentDefinition, folder = ''): string =>
  `[${simpleName(type)}](${folder}${simpleName(type)}.md)`;

function providersOf({ name }: NonNullable<Property['service']>): string {
  const providers = definitions.filter(
    (definition) => definition.kind === 'service' && definition.provides.some((provided) => provided.name === name),
  );
  if (providers.length > MOST_PROVIDERS) return `A [${simpleName(name)}](README.md#services-by-interface) service.`;
  return providers.length > 0
    ? `A service: ${providers.map((provider) => link(provider)).join(', ')}.`
    : `A service of the type ${simpleName(name)}.`;
}

/** With the name that NiFi shows, where that tells more than the value. */
function choice([value, shown]: [string, string]): string {
  const letters = (text: string): string => text.toLowerCase().replace(/[\W_]/g, '');
  return letters(value) === letters(shown) ? code(value) : `${code(value)} (${shown})`;
}

/** Where they depend on the properties, those that the defaults give. */
function relationshipsOf({ relationships, properties }: ProcessorDefinition): string {
  if (typeof relationships !== 'function') return codes(relationships);
  try {
    const defaults = Object.entries(properties).map(([key, property]) => [
      key,
      property.default === undefined || property.expressions ? undefined : property.parse(property.default, {}),
    ]);
    const names = relationships({ ...Object.fromEntries(defaults), dynamic: new Map() } as never);
    return `They depend on the properties. With the defaults: ${codes(names)}.`;
  } catch {
    return 'They depend on the properties.';
  }
}

function notes(property: Property, all: Properties): string {
  const { kind, description, choices, service, expressions, when = {} } = property;
  const conditions = Object.entries(when).map(
    ([key, values]) => `${all[key]!.name} is ${values.length > 0 ? values.map(code).join(' or ') : 'set'}`,
  );
  return [
    kind === 'unsupported' && 'Not supported:',
    description,
    kind === 'tuning' && 'Accepted, and has no effect.',
    kind === 'choice' && `One of ${Object.entries(choices!).map(choice).join(', ')}.`,
    service && providersOf(service),
    property.sensitive && 'Sensitive.',
    expressions && (expressions === 'flowfile' ? 'Takes expressions.' : 'Takes expressions, evaluated at load.'),
    conditions.length > 0 && `Applies when ${conditions.join(' and ')}.`,
    formerNames(property).length > 0 && `Formerly ${codes(formerNames(property))}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function page(definition: ComponentDefinition): string {
  const { type, formerly = [], summary, details, properties, dynamic, differences = [] } = definition;
  const row = (name: string, property: Property): string[] => [
    name,
    property.default === undefined ? (property.required ? 'required' : '') : code(property.default),
    notes(property, properties),
  ];
  const rows = [
    ...Object.values(properties).map((property) => row(property.name, property)),
    ...(dynamic ? [row(`*${dynamic.name}* (yours to name)`, dynamic)] : []),
  ];
  const processor = definition.kind === 'processor' ? definition : undefined;
  const writes = Object.entries(processor?.writes ?? {}).map(([name, meaning]) => [code(name), meaning]);
  const input = processor?.input && processor.input !== 'required' && INPUT[processor.input];
  const parts = [
    `# ${simpleName(type)}`,
    input ? `${summary} ${input}` : summary,
    code(type),
    details,
    ...section('Properties', rows.length > 0 && table(['Property', 'Default', 'Meaning'], rows)),
    ...section('Relationships', processor && relationshipsOf(processor)),
    ...section('Attributes written', writes.length > 0 && table(['Attribute', 'Meaning'], writes)),
    ...section('Differences from NiFi', bullets(differences)),
    ...section('Other types that it stands for', bullets(formerly.map(code))),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

const index = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
  const rows = definitions
    .filter((definition) => definition.kind === kind)
    .map((definition) => [link(definition), definition.summary]);
  return section(heading, rows.length > 0 && table(['Type', 'What it does'], rows));
});

const providers = new Map<string, string[]>();
for (const definition of definitions) {
  for (const { name } of definition.kind === 'service' ? definition.provides : [])
    providers.set(simpleName(name), [...(providers.get(simpleName(name)) ?? []), link(definition)]);
}
const interfaces = [...providers.keys()].sort().map((name) => [name, providers.get(name)!.join(', ')]);
const formerTypes = definitions.flatMap((definition) => {
  const names = new Set(definition.formerly?.map(simpleName));
  names.delete(simpleName(definition.type));
  return names.size > 0 ? [[[...names].join(', '), link(definition)]] : [];
});
index.push(
  ...section('Services by interface', table(['Interface', 'Services'], interfaces)),
  ...section('Former names', table(['In the flow', 'Runs as'], formerTypes)),
);

/** A difference that several components share is listed once. */
const sharers = new Map<string, string[]>();
for (const definition of definitions) {
  for (const difference of definition.differences ?? [])
    sharers.set(difference, [...(sharers.get(difference) ?? []), link(definition, 'components/')]);
}
const differences = table(
  ['Component', 'Difference'],
  [...sharers].map(([difference, links]) => [links.join(', '), difference]),
);

const files = new Map([
  ...definitions.map((definition) => [`${FOLDER}/${simpleName(definition.type)}.md`, page(definition)] as const),
  [`${FOLDER}/README.md`, `${['# Components', ...index].join('\n\n')}\n`],
  [COMPATIBILITY, `${readFileSync(join(root, COMPATIBILITY), 'utf8').split(MARK)[0]}${MARK}\n\n${differences}\n`],
]);
if (files.size !== definitions.length + 2) throw new Error('Two components have the same simple name.');

const checks = process.argv.includes('--check');
mkdirSync(join(root, FOLDER), { recursive: true });
const stale = readdirSync(join(root, FOLDER))
  .map((name) => `${FOLDER}/${name}`)
  .filter((path) => !files.has(path));
if (!checks) for (const path of stale) rmSync(join(root, path));
const changed = [...stale, ...[...files].filter(([path, text]) => update(path, text, !checks)).map(([path]) => path)];
if (checks && changed.length > 0) {
  console.error(`Out of date: ${changed.join(', ')}. Run: pnpm generate-docs`);
  process.exitCode = 1;
}
