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
  type Properties,
  type Property,
} from 'headrace';
import { root, update } from './workspace.ts';

const FOLDER = 'docs/components';
const COMPATIBILITY = 'docs/compatibility.md';
const MARK = '<!-- The rest is written by scripts/generate-docs.ts, from the component definitions. -->';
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

function notes(property: Property, all: Properties): string {
  const { kind, description, choices, service, expressions, when = {} } = property;
  const conditions = Object.entries(when).map(
    ([key, values]) => `${all[key]!.name} is ${values.length > 0 ? values.map(code).join(' or ') : 'set'}`,
  );
  return [
    kind === 'unsupported' && 'Not supported:',
    description,
    kind === 'tuning' && 'Accepted, and has no effect.',
    kind === 'choice' && `One of ${codes(Object.keys(choices!))}.`,
    service && `A ${service.name} service.`,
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
  const relationships =
    processor &&
    (typeof processor.relationships === 'function' ? 'They depend on the properties.' : codes(processor.relationships));
  const parts = [
    `# ${simpleName(type)}`,
    summary,
    `${code(type)}${formerly.length > 0 ? `, also ${codes(formerly)}` : ''}`,
    details,
    ...section('Properties', rows.length > 0 && table(['Property', 'Default', 'Meaning'], rows)),
    ...section('Relationships', relationships),
    ...section('Attributes written', writes.length > 0 && table(['Attribute', 'Meaning'], writes)),
    ...section('Differences from NiFi', bullets(differences)),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

const definitions = await Promise.all(stockComponents.map((entry) => entry.load()));
definitions.sort((a, b) => simpleName(a.type).localeCompare(simpleName(b.type), 'en'));
const link = ({ type }: ComponentDefinition, folder = ''): string =>
  `[${simpleName(type)}](${folder}${simpleName(type)}.md)`;

const index = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
  const rows = definitions
    .filter((definition) => definition.kind === kind)
    .map((definition) => [link(definition), definition.summary]);
  return section(heading, rows.length > 0 && table(['Type', 'What it does'], rows));
});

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
