import {
  migrateSchemaProperties,
  RecordSetWriterFactory,
  schemaWriteProperties,
  suppressNullsProperty,
  timeFormatProperties,
  timeFormats,
  writerFactory,
  type FormatEncoding,
} from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { checkedName, tagFor } from './tags.ts';
import { writeXml } from './write-xml.ts';

const tagName = (text: string): string => checkedName(tagFor(text)).qualified;

export default defineService({
  type: 'org.apache.nifi.xml.XMLRecordSetWriter',
  summary: 'Writes records as XML, with an element for each field.',
  details:
    'As in NiFi, the declaration names no encoding, so whoever reads the XML must be told any Character Set but UTF-8.',
  differences: [
    'A field name or a character that XML cannot hold fails the FlowFile. NiFi writes XML that no parser reads.',
    'A carriage return is written as a reference, so that it is read back.',
    'A record whose fields are all suppressed is an empty element. NiFi drops it.',
  ],
  provides: [RecordSetWriterFactory],
  properties: {
    ...schemaWriteProperties(),
    ...timeFormatProperties,
    suppress: suppressNullsProperty('suppress_nulls'),
    pretty: property.boolean('Pretty Print XML', {
      description: 'Whether each element gets an indented line.',
      formerly: 'pretty_print_xml',
      default: 'false',
    }),
    omitsDeclaration: property.boolean('Omit XML Declaration', {
      description: 'Whether the declaration is left out.',
      formerly: 'omit_xml_declaration',
      default: 'false',
    }),
    rootTag: property.parsed('Name of Root Tag', tagName, {
      description: 'The element around all records. Without it, there can be only one.',
      formerly: 'root_tag_name',
    }),
    recordTag: property.parsed('Name of Record Tag', tagName, {
      description: "The element around each record. If unset, it has the schema's name.",
      formerly: 'record_tag_name',
    }),
    wrapping: property.oneOf(
      'Wrap Elements of Arrays',
      {
        'use-property-as-wrapper': 'Use Property as Wrapper',
        'use-property-for-elements': 'Use Property for Elements',
        'no-wrapping': 'No Wrapping',
      },
      {
        description: 'Whether the Array Tag Name goes around an array, or around each of its items.',
        formerly: 'array_wrapping',
        default: 'no-wrapping',
      },
    ),
    arrayTag: property.parsed('Array Tag Name', tagName, {
      description: 'The name for an array or for its items.',
      formerly: 'array_tag_name',
      required: true,
      when: { wrapping: ['use-property-as-wrapper', 'use-property-for-elements'] },
    }),
    charset: property.charset('Character Set', { description: 'The encoding of the XML.', default: 'UTF-8' }),
  },
  migrate: migrateSchemaProperties,
  create(values) {
    const settings = { ...values, formats: timeFormats(values) };
    const encoding: FormatEncoding = {
      mimeType: 'application/xml',
      writesRaw: true,
      open: (schema, out, options) => writeXml(schema, out, settings, options),
    };
    return writerFactory(values, () => encoding);
  },
});
