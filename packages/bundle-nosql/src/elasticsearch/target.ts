// What the processors that ask an index for something have in common.
import { property } from '@headrace/sdk';
import { connectionProperty } from './connection.ts';

const expressions = 'flowfile';

export const targetProperties = {
  connection: connectionProperty,
  index: property.text('Index', {
    description: 'The index. A query may name several.',
    formerly: 'el-rest-fetch-index',
    required: true,
    expressions,
  }),
  type: property.text('Type', {
    description: 'The mapping type, for servers before version 7.',
    formerly: 'el-rest-type',
    expressions,
  }),
};

export const requestDynamic = property.text('A URL parameter, or `HEADER:name`', {
  description: 'A parameter or a header of the request.',
  expressions,
});
