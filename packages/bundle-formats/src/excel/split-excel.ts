import { defineProcessor } from '@headrace/sdk';
import { FRAGMENT_ATTRIBUTES, Fragments } from '@headrace/sdk/splitting';
import { fileProperties } from './properties.ts';
import { singleSheet } from './single-sheet.ts';
import { Workbook } from './workbook.ts';

const NAMES = ['filename', 'fragment.index', 'sheetname', 'total.rows'];

export default defineProcessor({
  type: 'org.apache.nifi.processors.excel.SplitExcel',
  summary: 'Splits an XLSX workbook into one for each sheet.',
  details: 'Values, cell styles, merged regions and hyperlinks are kept. A formula becomes its result.',
  differences: ['Row heights, and styles within the text of a cell, are not kept.'],
  properties: fileProperties,
  relationships: ['split', 'original', 'failure'],
  writes: {
    ...FRAGMENT_ATTRIBUTES,
    'fragment.index': "The sheet's position, from 0.",
    filename: "The original's, with `-` and the position before its extension.",
    sheetname: 'The name of the sheet.',
    'total.rows': 'How many rows it has.',
  },
  create: (_, context) =>
    function* (flowFile, to) {
      const splits = [];
      try {
        const workbook = new Workbook(flowFile.content);
        const { parent } = new Fragments(flowFile, () => workbook.sheets.length);
        for (const [index, sheet] of workbook.sheets.entries()) {
          const { content, rows } = singleSheet(workbook, sheet, () => context.newContent());
          const filename = (flowFile.attribute('filename') ?? '').replace(/(?=\.[^.]*$)|$/, `-${index}`);
          splits.push(parent.child(content, NAMES, [filename, index, sheet.name, rows]));
          yield;
        }
      } catch (error) {
        return to.failure(flowFile, error);
      }
      for (const split of splits) to.split(split);
      to.original(flowFile);
    },
});
