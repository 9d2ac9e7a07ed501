// NiFi 1's ConvertCSVToAvro and ConvertJSONToAvro kept the records that fit a schema, which is what ValidateRecord does.
import { takeSetting, UnsupportedError, type Secret, type Settings } from '@headrace/sdk';

type Given = Record<string, string | Secret | undefined>;
type Take = (name: string) => string | Secret | undefined;

function csvFormat(take: Take): Given {
  const [hasHeader, skipped = '0'] = [take('Use CSV header line') === 'true', take('Lines to skip')];
  const skipsHeader = skipped === '1' && !hasHeader;
  if (skipped !== '0' && !skipsHeader)
    throw new UnsupportedError('"Lines to skip" can skip only a header line. Cut the others off with ReplaceText.');
  return {
    'Character Set': take('CSV charset'),
    'Value Separator': take('CSV delimiter'),
    'Quote Character': take('CSV quote character'),
    'Escape Character': take('CSV escape character'),
    'Trim Fields': 'false',
    'Treat First Line as Header': String(hasHeader || skipsHeader),
    'Ignore CSV Header Column Names': String(skipsHeader),
  };
}

export function migrateKiteConverter(settings: Settings): void {
  const { type, properties } = settings;
  if (!type.includes('.kite.')) return;
  const take: Take = (name) => takeSetting(settings, name);
  const text = take('Record schema');
  if (text === undefined) throw new Error('"Record schema" is required.');
  if (typeof text === 'string' && /^\s*[a-z]+:/i.test(text))
    throw new UnsupportedError('"Record schema" cannot be a URI. Give the text of the schema.');
  // It served only to find a schema by URI.
  take('Hadoop configuration files');

  const schema = { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': text };
  const [reader, writer] = type.includes('CSV')
    ? [
        settings.addService('org.apache.nifi.csv.CSVReader', { ...schema, ...csvFormat(take) }),
        settings.addService('org.apache.nifi.csv.CSVRecordSetWriter', {}),
      ]
    : [
        settings.addService('org.apache.nifi.json.JsonTreeReader', schema),
        settings.addService('org.apache.nifi.json.JsonRecordSetWriter', { 'Output Grouping': 'output-oneline' }),
      ];
  const compression = { 'Compression Format': take('kite-compression-type') ?? 'SNAPPY' };
  properties
    .set('Record Reader', reader)
    .set('Record Writer', settings.addService('org.apache.nifi.avro.AvroRecordSetWriter', compression))
    .set('Record Writer for Invalid Records', writer)
    .set('Strict Type Checking', 'false')
    .set('Validation Details Attribute Name', 'errors');
  settings.renameRelationship('success', 'valid');
  settings.renameRelationship('incompatible', 'invalid');
}
