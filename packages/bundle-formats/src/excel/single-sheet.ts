import { escapeAttribute, escapeText, NOT_XML } from '@headrace/records/xml';
import { Content, type ContentWriter } from '@headrace/sdk';
import { ZipWriter } from '@headrace/sdk/archives';
import { startTags, type Relationship } from './package.ts';
import type { Cell, Sheet, Workbook } from './workbook.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONSHIPS}"`;
const MEDIA_TYPES = {
  workbook: 'spreadsheetml.sheet.main',
  worksheet: 'spreadsheetml.worksheet',
  styles: 'spreadsheetml.styles',
  theme: 'theme',
};
const NEEDS_ESCAPE = new RegExp(`_(?=x[\\dA-Fa-f]{4}_)|${NOT_XML.source}`, 'g');

const columnName = (column: number): string =>
  (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(0x41 + (column % 26));

function cellMarkup({ kind, text, style }: Cell, reference: string): string {
  const start = `<c r="${reference}" s="${style}"`;
  const value = escapeText(
    text.replace(NEEDS_ESCAPE, (mark) => `_x${mark.charCodeAt(0).toString(16).padStart(4, '0')}_`),
  );
  if (kind === 'text') return `${start} t="inlineStr"><is><t xml:space="preserve">${value}</t></is></c>`;
  return kind === 'blank' ? `${start}/>` : `${start} t="${kind[0]}"><v>${value}</v></c>`;
}

function relationshipsMarkup(all: readonly Relationship[]): string {
  const entries = all.map(({ id, kind, target }) => {
    const mode = kind === 'hyperlink' ? ' TargetMode="External"' : '';
    return `<Relationship Id="${escapeAttribute(id)}" Type="${RELATIONSHIPS}/${kind}" Target="${escapeAttribute(target)}"${mode}/>`;
  });
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

/** The merged regions and hyperlinks of a sheet. */
function trimmings(sheet: Content | undefined): string {
  const found = new Map([
    ['mergeCell', ''],
    ['hyperlink', ''],
  ]);
  for (const {
    name: { local },
    attributes,
  } of startTags(sheet)) {
    if (!found.has(local)) continue;
    const kept = attributes.filter(
      ({ name }) => name.declares === undefined && (name.prefix === '' || name.local === 'id'),
    );
    const written = kept.map(({ name, value }) => ` ${name.prefix && 'r:'}${name.local}="${escapeAttribute(value)}"`);
    found.set(local, `${found.get(local)}<${local}${written.join('')}/>`);
  }
  return [...found].map(([name, items]) => items && `<${name}s>${items}</${name}s>`).join('');
}

/** A workbook with the values and styles of one sheet, and no text of any other. */
export function singleSheet(
  workbook: Workbook,
  sheet: Sheet,
  newContent: () => ContentWriter,
): { content: Content; rows: number } {
  const data = newContent();
  let rows = 0;
  data.writeText(`<worksheet ${NAMESPACES}><sheetData>`);
  for (const { number, cells } of workbook.rows(sheet)) {
    const markup = cells.map((cell, column) => cell && cellMarkup(cell, columnName(column) + number));
    data.writeText(`<row r="${number}">${markup.join('')}</row>`);
    rows++;
  }
  data.writeText(`</sheetData>${trimmings(workbook.file.part(sheet.part))}</worksheet>`);
  const main = `<workbook ${NAMESPACES}><workbookPr date1904="${workbook.countsFrom1904}"/><sheets><sheet name="${escapeAttribute(sheet.name)}" sheetId="1" r:id="worksheet"/></sheets></workbook>`;
  const parts = {
    workbook: Content.from(main),
    worksheet: data.finish(),
    styles: workbook.part('styles'),
    theme: workbook.part('theme'),
  };
  const kinds = (Object.keys(parts) as (keyof typeof parts)[]).filter((kind) => parts[kind]);
  const overrides = kinds.map(
    (kind) =>
      `<Override PartName="/xl/${kind}.xml" ContentType="application/vnd.openxmlformats-officedocument.${MEDIA_TYPES[kind]}+xml"/>`,
  );
  const indexes = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationshipsMarkup([{ id: 'workbook', kind: 'officeDocument', target: 'xl/workbook.xml' }]),
    'xl/_rels/workbook.xml.rels': relationshipsMarkup(
      kinds.slice(1).map((kind) => ({ id: kind, kind, target: `${kind}.xml` })),
    ),
    'xl/_rels/worksheet.xml.rels': relationshipsMarkup(
      workbook.file.relationships(sheet.part).filter(({ kind }) => kind === 'hyperlink'),
    ),
  };
  const out = newContent();
  const archive = new ZipWriter(out, 3);
  for (const [name, text] of Object.entries(indexes)) archive.add(name, Content.from(text));
  for (const kind of kinds) archive.add(`xl/${kind}.xml`, parts[kind]!);
  archive.end();
  return { content: out.finish(), rows };
}
