import { formerNames, namesOf } from '@headrace/engine';
import { simpleName, type ComponentDefinition } from '@headrace/sdk';
import { stockComponents } from 'headrace';
import { installedComponents } from 'headrace/extensions';
import { defineCommand } from '../command.ts';
import { readingFlags } from '../flow-flags.ts';
import { print, printJson, table } from '../terminal.ts';

function describe({ type, kind, formerly = [], properties }: ComponentDefinition): object {
  const listed = Object.values(properties).map((property) => ({
    name: property.name,
    formerNames: formerNames(property),
  }));
  return { type, kind, formerTypes: formerly, properties: listed };
}

export default defineCommand({
  summary: 'Lists the component types, or those whose name holds a word.',
  usage: '[WORD] [options]',
  flags: {
    json: { help: 'Prints them as JSON, with their properties and former names.' },
    extensions: readingFlags.extensions,
    'engine-config': readingFlags['engine-config'],
  },
  async run(flags, [word = '']) {
    const installed = await installedComponents({
      extensionDirectories: flags.extensions,
      engineConfig: flags['engine-config'],
    });
    const chosen = [...stockComponents, ...installed].filter((entry) =>
      namesOf(entry).some((name) => name.toLowerCase().includes(word.toLowerCase())),
    );
    const definitions = await Promise.all(chosen.map((entry) => entry.load()));
    definitions.sort((a, b) => (simpleName(a.type) < simpleName(b.type) ? -1 : 1));
    if (flags.json) return printJson(definitions.map(describe));
    return print(table(definitions.map(({ type, kind, summary }) => [simpleName(type), kind, summary])));
  },
});
