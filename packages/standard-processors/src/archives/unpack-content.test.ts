import { runChain } from '@headrace/testing';
import { Header } from 'tar/header';
import { describe, expect, test } from 'vitest';

const file = (filename, content, attributes = {}) => ({ content, attributes: { filename, ...attributes } });

async function merge(format, inputs, more = {}) {
  const properties = { 'Merge Format': format, 'Minimum Number of Entries': `${inputs.length}`, ...more };
  return (await runChain({ steps: [{ type: 'MergeContent', properties }], inputs })).ports;
}
const pack = async (format, inputs, more) => (await merge(format, inputs, more))['1.merged'][0].bytes;

async function unpack(format, inputs, more = {}) {
  const properties = { 'Packaging Format': format, ...more };
  const { ports } = await runChain({ steps: [{ type: 'UnpackContent', properties, drop: ['original'] }], inputs });
  return {
    entries: ports['1.success'] ?? [],
    failures: ports['1.failure']?.map(({ attributes }) => attributes['headrace.failure']) ?? [],
  };
}

const refused = (...reasons) => ({ entries: [], failures: reasons.map((reason) => expect.stringMatching(reason)) });
const TWO = [file('a.txt', 'first'), file('b.txt', 'second')];

describe.each([
  ['TAR', 'tar'],
  ['ZIP', 'zip'],
  ['FlowFile Stream, v3', 'flowfile-stream-v3'],
  ['FlowFile Stream, v2', 'flowfile-stream-v2'],
])('%s', (mergeFormat, format) => {
  test('keeps the names and bytes of empty, small and large entries', async () => {
    const inputs = [
      file('empty', ''),
      file('größe ☃.txt', 'é'),
      file('n'.repeat(100), 'x'.repeat(512)),
      file(`${'ü'.repeat(120)}.txt`, 'long name'),
      file('two\nlines', 'short name'),
      file(`two\nlines ${'n'.repeat(100)}`, 'long name'),
      file('2'.repeat(101), 'digits'),
      file('large', 'seventeen letters'.repeat(180_000)),
    ];
    const { entries, failures } = await unpack(format, [await pack(mergeFormat, inputs)]);
    expect(failures).toEqual([]);
    expect(entries.map(({ attributes }) => attributes.filename)).toEqual(
      inputs.map(({ attributes }) => attributes.filename),
    );
    expect(entries.filter(({ content }, index) => content !== inputs[index].content).length).toBe(0);
  });

  test('lets no entry out of an archive that is cut within its last', async () => {
    const archive = await pack(mergeFormat, [TWO[0], file('b', 'b'.repeat(4000))], { 'Compression Level': '0' });
    expect(await unpack(format, [archive.subarray(0, -2000)])).toEqual(refused(/Cannot unpack/));
  });
});

test.each([
  ['FlowFile Stream, v3', 'flowfile-stream-v3'],
  ['FlowFile Stream, v2', 'flowfile-stream-v2'],
  ['FlowFile Tar, v1', 'flowfile-tar-v1'],
])('%s keeps attributes exactly', async (mergeFormat, format) => {
  const attributes = {
    markup: '<a b="c">&amp;</a>',
    lines: ' a\r\nb\t',
    empty: '',
    'ü ☃': '😀',
    long: 'x'.repeat(70_000),
  };
  const { entries } = await unpack(format, [await pack(mergeFormat, [file('a', 'text', attributes)])]);
  expect(entries).toMatchObject([{ content: 'text', attributes }]);
});

test.each(['TAR', 'ZIP'])('%s takes no entry whose path leads out of it', async (format) => {
  const ports = await merge(format, [TWO[0], file('b', 'x', { path: '../up' })], { 'Keep Path': 'true' });
  expect(ports['1.failure'].map(({ content }) => content)).toEqual(['x']);
  expect((await unpack(format.toLowerCase(), [ports['1.merged'][0].bytes])).entries).toMatchObject([
    { content: 'first' },
  ]);
});

describe('tar', () => {
  function entry(path, content = '', fields = {}) {
    const header = new Header({ path, size: content.length, type: 'File', mtime: new Date(0), ...fields });
    header.encode();
    return Buffer.concat([header.block, Buffer.from(content), Buffer.alloc(-content.length & 511)]);
  }
  const link = (path, linkpath) => entry(path, '', { type: 'Link', linkpath });
  const tar = (...entries) => Buffer.concat([...entries, Buffer.alloc(1024)]);
  const contents = async (archive, more) =>
    (await unpack('tar', [archive], more)).entries.map(({ content }) => content);

  test("a hard link has its target's content, even if the filter skips the target", async () => {
    expect(await contents(tar(entry('a', 'shared'), link('b', 'a')), { 'File Filter': 'b' })).toEqual(['shared']);
  });

  test('a hard link without its target fails, unless the filter skips it', async () => {
    const archive = tar(entry('a', 'x'), link('b', 'gone'));
    expect(await unpack('tar', [archive])).toEqual(refused(/"b" is a hard link to "gone"/));
    expect(await contents(archive, { 'File Filter': 'a' })).toEqual(['x']);
  });

  test('hard links count towards the expansion limit', async () => {
    const links = Array.from({ length: 900 }, (_, index) => link(`l${index}`, 'a'));
    expect(await unpack('tar', [tar(entry('a', 'x'.repeat(2 ** 21)), ...links)])).toEqual(refused(/expands to more/));
  });

  test('joined archives are read to the end, and other trailing data fails', async () => {
    const archive = tar(entry('a', 'x'));
    expect(await contents(Buffer.concat([archive, tar(entry('b', 'y'))]))).toEqual(['x', 'y']);
    const trailing = [4, 512].map((size) => Buffer.concat([archive, Buffer.alloc(size, 'x')]));
    expect(await unpack('tar', trailing)).toEqual(refused(/tar archive/, /tar archive/));
  });

  test('an archive that is cut in the padding of an entry, or after a long name, fails', async () => {
    const archive = await pack('TAR', [TWO[0], file('n'.repeat(200), 'second')]);
    const cuts = [600, 2048].map((end) => archive.subarray(0, end));
    expect(await unpack('tar', cuts)).toEqual(refused(/tar archive/, /tar archive/));
  });

  test('a name with .. and a sparse entry fail, and a leading / is left out', async () => {
    const archives = [tar(entry('a/../../b', 'x')), tar(entry('a', 'x', { type: 'SparseFile' }))];
    expect(await unpack('tar', archives)).toEqual(refused(/leads out/, /sparse/));
    expect((await unpack('tar', [tar(entry('/top/a', 'x'))])).entries[0].attributes.path).toBe('top/');
  });
});

describe('ZIP', () => {
  test.each([
    ['a wrong checksum', 16, 1, /checksum/],
    ['a size that is too small', 24, 1, /larger than it claims/],
    ['a size beyond the expansion limit', 24, 2 ** 31, /expands to more/],
    ['data that another entry has', 42, 0, /overlaps/],
    ['the method Deflate64', 10, 9, /method 9/],
  ])('an entry with %s fails the archive', async (_, offset, value, reason) => {
    const archive = await pack('ZIP', TWO);
    archive.writeUInt32LE(value, archive.lastIndexOf('PK\x01\x02') + offset);
    expect(await unpack('zip', [archive])).toEqual(refused(reason));
  });

  test('joined archives fail, and do not pass for one of them', async () => {
    const [one, two] = [await pack('ZIP', [file('c.txt', 'third')]), await pack('ZIP', TWO)];
    const joined = [Buffer.concat([one, two]), Buffer.concat([two, one]), Buffer.concat([one, one])];
    expect(await unpack('zip', joined)).toEqual(refused(/ZIP/, /ZIP/, /ZIP/));
  });

  test('a whole archive followed by one that is cut short fails, but padding may follow', async () => {
    const archive = await pack('ZIP', TWO);
    expect(await unpack('zip', [Buffer.concat([archive, archive.subarray(0, -30)])])).toEqual(refused(/follows/));
    for (const padding of [Buffer.alloc(512), Buffer.from('\r\n')]) {
      expect((await unpack('zip', [Buffer.concat([archive, padding])])).entries).toHaveLength(2);
    }
  });
});
