import { defineProcessor, property } from '@headrace/sdk';
import { FileDelivery, type DeliveryRules } from './file-delivery.ts';
import { FileMetadata, metadataProperties } from './file-metadata.ts';
import { checkFileName, confinedPath } from '@headrace/sdk/paths';

/** Each file under way holds a descriptor, and its content. */
const MOST_FILES_UNDER_WAY = 128;
const MOST_BYTES_UNDER_WAY = 16 * 1024 * 1024;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutFile',
  summary: 'Writes the content to a file named by the attribute `filename`.',
  details:
    'A file is written under a hidden name, `.headrace-….part`, synced, and then renamed, so it appears whole or not at all. ' +
    'The first write to a directory removes such files that a killed run left there. A rollback does not remove finished files.',
  differences: [
    'Files and their names are on the disk before the source is acknowledged. NiFi does not sync.',
    'With the strategy `fail`, an existing file with the same bytes counts as delivered, so that a replay after a crash does not jam.',
    'A FlowFile fails if its `filename` holds a directory, if an attribute puts `..` into Directory, or if Directory comes out empty. NiFi follows such paths.',
    'Owner and Group take local account names or numbers, not names from a directory service.',
  ],
  effect: 'writes',
  properties: {
    directory: property.text('Directory', { required: true, expressions: 'flowfile', description: 'Where to write.' }),
    conflict: property.oneOf('Conflict Resolution Strategy', ['replace', 'ignore', 'fail'], {
      default: 'fail',
      description: 'What to do when the file exists. `ignore` keeps it, and routes the FlowFile to `success`.',
    }),
    createDirectories: property.boolean('Create Missing Directories', {
      default: 'true',
      description: 'Otherwise a missing directory fails the FlowFile.',
    }),
    maxFiles: property.integer('Maximum File Count', {
      description: 'Fails the FlowFile if the directory already has this many other entries.',
    }),
    ...metadataProperties,
  },
  relationships: ['success', 'failure'],
  create(settings, context) {
    const directoryFor = confinedPath('Directory', settings.directory);
    const rules: DeliveryRules = { ...settings, metadata: new FileMetadata(settings, context.log), tidied: new Set() };
    let delivery: FileDelivery | undefined;
    let bytesUnderWay = 0;

    return {
      async *batch(flowFiles, to) {
        const { transaction } = context;
        const current = (delivery = transaction.local(rules, () => new FileDelivery(rules, transaction)));
        for (const flowFile of flowFiles) {
          if (current.underWay === 0) bytesUnderWay = 0;
          try {
            const work = current.start(flowFile, directoryFor(flowFile), checkFileName(flowFile.attribute('filename')));
            for (const _ of work) yield;
          } catch (error) {
            to.failure.penalized(flowFile, error);
          }
          bytesUnderWay += flowFile.content.weight;
          if (current.underWay < MOST_FILES_UNDER_WAY && bytesUnderWay < MOST_BYTES_UNDER_WAY) continue;
          await current.finish(to, Math.ceil(current.underWay / 2));
          bytesUnderWay /= 2;
          yield;
        }
      },
      holding: () => (delivery?.underWay ? { needs: 'flush' } : undefined),
      flush: (to) => delivery?.finish(to),
      reset() {
        delivery = undefined;
      },
    };
  },
});
