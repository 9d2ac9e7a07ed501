import { readText } from '@headrace/config';
import { ConfigurationError, type Place } from '@headrace/sdk';
import { SaxesParser } from 'saxes';
import type { Alias } from './aliases.ts';

const CHILDREN: Readonly<Record<string, readonly string[]>> = {
  '': ['aliases'],
  aliases: ['alias'],
  alias: ['internal', 'external'],
};

/** Reads `registry-aliases.xml`. Throws at the first fault, with its line. */
export const readAliases = (file: string): Alias[] => parseAliases(readText(file), file);

export function parseAliases(xml: string, file: string): Alias[] {
  const parser = new SaxesParser({ position: true });
  const here = (): Place => ({ file, line: parser.line, column: parser.column });
  function fail(message: string): never {
    throw ConfigurationError.of('invalid-configuration', message, here());
  }

  const aliases: Alias[] = [];
  const open: string[] = [];
  let alias: { internal?: string; external?: string } = {};
  let text = '';

  function closeField(field: keyof Alias): void {
    // Without its final slash, a prefix ends on the same boundary in both directions.
    const value = text.trim().replace(/\/+$/, '');
    if (alias[field] !== undefined) fail(`This <alias> has a second <${field}>. Give each pair its own <alias>.`);
    if (value === '') fail(`<${field}> is empty. Give it a value, or remove the alias.`);
    if (field === 'external' && !(/^https?:\/\/\S+$/.test(value) && URL.canParse(value))) {
      fail(`<external> is "${value}", but must be a URL that starts with http:// or https://.`);
    }
    if (field === 'internal' && aliases.some(({ internal }) => internal === value)) {
      fail(`The internal name "${value}" is used twice. Each can stand for one URL only.`);
    }
    alias[field] = value;
  }

  function addText(more: string): void {
    const parent = open.at(-1) ?? '';
    if (parent in CHILDREN && more.trim() !== '')
      fail(`The text "${more.trim()}" is outside <internal> and <external>.`);
    text += more;
  }

  parser.on('error', ({ message }) => fail(`The XML is not well formed: ${message.replace(/^\d+:\d+: /, '')}`));
  parser.on('doctype', () => fail('A DOCTYPE is not allowed. Remove it.'));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name }) => {
    const expected = CHILDREN[open.at(-1) ?? ''] ?? [];
    if (!expected.includes(name)) {
      fail(`Found <${name}> where ${expected.map((child) => `<${child}>`).join(' or ') || 'text'} belongs.`);
    }
    open.push(name);
    text = '';
  });
  parser.on('closetag', ({ name }) => {
    open.pop();
    if (name === 'internal' || name === 'external') closeField(name);
    if (name !== 'alias') return;
    const { internal, external } = alias;
    if (!internal || !external) fail(`This <alias> lacks <${internal ? 'external' : 'internal'}>. It needs both.`);
    aliases.push({ internal, external });
    alias = {};
  });
  // Blank lines before the declaration are not XML, but editors leave them. Moved behind it, they keep lines true.
  parser.write(xml.replace(/^\uFEFF?(\s*)(<\?xml.*?\?>)/, '$2$1')).close();
  return aliases;
}
