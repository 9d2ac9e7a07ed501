import {
  andThen,
  declaredSchema,
  INFER_SCHEMA,
  migrateSchemaProperties,
  RecordReaderFactory,
  schemaAccessProperties,
  schemaInferenceCache,
  timeFormatProperties,
  timeFormats,
} from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { readXml } from './read-xml.ts';

export default defineService({
  type: 'org.apache.nifi.xml.XMLReader',
  summary: 'Reads an XML document as one record, or its children as many.',
  details: 'Namespaces are left out of names. A DOCTYPE is skipped, and no entity that it declares is used.',
  differences: [
    'An element that repeats in any record is inferred as an array in all. NiFi keeps only the last of each.',
    'An element that repeats fails in a declared field that is not an array. NiFi keeps the last.',
    'Without a Field Name for Content, an inferred schema has text beside attributes in the field `value`. NiFi drops it.',
    '`00501` stays text.',
  ],
  provides: [RecordReaderFactory],
  properties: {
    ...schemaAccessProperties(INFER_SCHEMA, 'infer-schema'),
    schemaInferenceCache,
    readsAttributes: property.boolean('Parse XML Attributes', {
      description: 'Whether attributes become fields.',
      formerly: 'parse_xml_attributes',
      default: 'true',
      when: { schemaAccess: ['infer-schema'] },
    }),
    isArray: property.boolean('Expect Records as Array', {
      description: 'Whether the records are the children of the root element, rather than the root itself.',
      formerly: 'record_format',
      default: 'false',
      expressions: 'flowfile',
    }),
    attributePrefix: property.text('Attribute Prefix', {
      description: "What goes before an attribute's name, in the name of its field.",
      formerly: 'attribute_prefix',
      expressions: 'flowfile',
    }),
    contentField: property.text('Field Name for Content', {
      description: 'The field for the text of an element that has attributes or children too.',
      formerly: 'content_field_name',
      expressions: 'flowfile',
    }),
    ...timeFormatProperties,
  },
  migrate: migrateSchemaProperties,
  create(values) {
    const formats = timeFormats(values);
    return {
      open(flowFile, options) {
        const settings = {
          formats,
          isArray: values.isArray(flowFile),
          attributePrefix: values.readsAttributes ? (values.attributePrefix?.(flowFile).trim() ?? '') : undefined,
          contentField: values.contentField?.(flowFile).trim() || undefined,
          lenient: options?.lenient === true,
        };
        return andThen(declaredSchema(values, flowFile), ({ schema, content }) =>
          readXml(content, schema, settings, options),
        );
      },
    };
  },
});
