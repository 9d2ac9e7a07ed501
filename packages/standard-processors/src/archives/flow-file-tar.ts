import { Content, type ContentWriter, type FlowFile } from '@headrace/sdk';
import type { PackagedFlowFile } from '@headrace/sdk/archives';
import { readTar, TarWriter } from './tar.ts';

const ATTRIBUTES_ENTRY = 'flowfile.attributes';
const CONTENT_ENTRY = 'flowfile.content';
const PROLOGUE =
  '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE properties SYSTEM "http://java.sun.com/dtd/properties.dtd">\n';
const ENTRY = /<entry\s+key="([^"<]*)"\s*(?:\/>|>([^<]*)<\/entry>)/g;
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const escape = (text: string): string => text.replace(/[\0-\x1f&<>"]/g, (special) => `&#${special.charCodeAt(0)};`);

const unescape = (text: string): string =>
  text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (_, name?: string, code?: string) =>
    name ? ENTITIES[name]! : String.fromCodePoint(Number(`0${code}`)),
  );

/** Version 1 of NiFi's packaging: a tar archive of Java XML properties and the content. */
export function writeFlowFileTar(writer: ContentWriter, flowFile: FlowFile): void {
  const entries = Object.entries(flowFile.attributes).map(
    ([name, value]) => `<entry key="${escape(name)}">${escape(value)}</entry>\n`,
  );
  const tar = new TarWriter(writer);
  tar.add(ATTRIBUTES_ENTRY, Content.from(`${PROLOGUE}<properties>\n${entries.join('')}</properties>\n`), new Date());
  tar.add(CONTENT_ENTRY, flowFile.content, new Date());
  tar.end();
}

export function* readFlowFileTar(archive: Content, allowsMissingEnd: boolean): Generator<PackagedFlowFile, void> {
  const entries = readTar(archive, allowsMissingEnd);
  let next = entries.next().value;
  do {
    const data = entries.next().value;
    if (next?.header.path !== ATTRIBUTES_ENTRY || data?.header.path !== CONTENT_ENTRY) {
      throw new Error(`A FlowFile tar (v1) must hold ${ATTRIBUTES_ENTRY} and then ${CONTENT_ENTRY}.`);
    }
    const xml = next.content.text();
    const attributes = [...xml.matchAll(ENTRY)].map(([, name, value = '']) => [unescape(name!), unescape(value)]);
    if (attributes.length !== xml.split('<entry').length - 1) throw new Error(`${ATTRIBUTES_ENTRY} is damaged.`);
    yield { attributes: Object.fromEntries(attributes) as Record<string, string>, content: data.content };
    next = entries.next().value;
  } while (next !== undefined);
}
