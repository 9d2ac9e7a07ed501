import type { XmlElement } from '@headrace/sdk/xml';
import type { JsonObject } from '../read/fields.ts';

/** Under this key, an object that was made from XML keeps the place of its element. */
export const PLACE = Symbol('place');

/** NiFi has named a bundle for each component since 1.2, and migrations go by its version. */
const BEFORE_BUNDLES = { group: 'org.apache.nifi', version: '1.1' };

/** What every element of both XML formats has, in the shape of NiFi's JSON. */
export const placed = (element: XmlElement): JsonObject => ({
  [PLACE]: element.place,
  identifier: element.text('id'),
  name: element.text('name'),
  comments: element.text('comments') ?? element.text('comment'),
  bundle: element.child('bundle')?.pick('group', 'artifact', 'version') ?? BEFORE_BUNDLES,
});
