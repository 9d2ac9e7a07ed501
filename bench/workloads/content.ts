// Work on the whole of a FlowFile's content, most of it in one tight loop, which suits a warm JVM best.
import { fileURLToPath } from 'node:url';
import type { ChainStep } from '@headrace/testing';
import { accessLog, events, orderDocuments, ordersCsv } from '../data.ts';
import { getFile, putFile, splitLines, step, uniqueName, writeLines, type Workload } from '../workload.ts';

const flow = (count: number, input: Workload['input'], ...steps: ChainStep[]): Workload => ({
  target: 2,
  count,
  input,
  steps: [getFile, ...steps],
});

const thereAndBack = (format: string): ChainStep[] =>
  ['compress', 'decompress'].map((Mode) => step('CompressContent', { Mode, 'Compression Format': format }));

const ORDER_CHECKS =
  'ParseLong(), StrNotNullOrEmpty(), StrRegEx(".*@.*"), Strlen(2), ParseInt(), ParseDouble(), ParseBool(), StrNotNullOrEmpty(), Optional(StrMinMax(1,50))';

const stylesheet = fileURLToPath(new URL('../fixtures/order.xsl', import.meta.url));

export const workloads: Record<string, Workload> = {
  'convert-charset': flow(
    1_500_000,
    ordersCsv,
    step('ConvertCharacterSet', { 'Input Character Set': 'UTF-8', 'Output Character Set': 'windows-1252' }),
    step('CountText', { 'Count Words': 'true' }),
    putFile,
  ),
  'validate-csv': flow(
    1_000_000,
    ordersCsv,
    step('ValidateCsv', { Schema: ORDER_CHECKS, 'Validation Strategy': 'Line by line validation' }, 'valid', [
      'invalid',
    ]),
    putFile,
  ),
  'replace-whole': flow(
    400_000,
    accessLog,
    step('ReplaceText', {
      'Evaluation Mode': 'Entire text',
      'Maximum Buffer Size': '100 MB',
      'Search Value': '(?m)^(\\S+) - - ',
      'Replacement Value': '$1\t',
    }),
    step('ReplaceText', { 'Replacement Strategy': 'Prepend', 'Replacement Value': 'web ' }),
    putFile,
  ),
  'zip-entries': flow(
    40_000,
    events,
    splitLines,
    uniqueName,
    step('MergeContent', { 'Merge Format': 'ZIP' }, 'merged', ['original']),
    step('UnpackContent', { 'Packaging Format': 'zip' }, 'success', ['original']),
    ...writeLines,
  ),
  bzip2: flow(200_000, ordersCsv, ...thereAndBack('bzip2'), putFile),
  xz: flow(300_000, ordersCsv, ...thereAndBack('xz-lzma2'), putFile),
  xslt: flow(20_000, orderDocuments, splitLines, step('TransformXml', { 'XSLT File Name': stylesheet }), ...writeLines),
};
