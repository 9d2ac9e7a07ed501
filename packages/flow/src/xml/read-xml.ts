import type { Place } from '@headrace/sdk';
import { parseXml } from '@headrace/sdk/xml';
import type { Flow } from '../flow.ts';
import { readDocument } from '../read/document.ts';
import { FORMATS, unreadable } from '../read/unreadable.ts';
import { flowXmlToDocument } from './flow-xml.ts';
import { PLACE } from './placed.ts';
import { templateToDocument } from './template.ts';

export function readXml(text: string, file: string): Flow {
  const root = parseXml(text, file, (fault, place) =>
    unreadable(`This is not well-formed XML: ${fault}. Correct it, or export the flow again.`, place),
  );
  if (root.name !== 'template' && root.name !== 'flowController') {
    const advice = /^html$/i.test(root.name) ? 'It is a web page: download the raw file instead' : `Give ${FORMATS}`;
    throw unreadable(`This XML starts with <${root.name}>, not <template> or <flowController>. ${advice}.`, root.place);
  }
  const document = root.name === 'template' ? templateToDocument(root) : flowXmlToDocument(root);
  return readDocument(document, { file, place: (object) => (object as { [PLACE]?: Place })[PLACE] ?? { file } });
}
