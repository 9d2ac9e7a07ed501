import { expect, test } from 'vitest';
import { ContentWriter, FlowFile, FlowFileSpool } from './index.ts';

const described = (flowFile) => [Object.entries(flowFile.attributes), flowFile.content.text()];

test('FlowFiles come back from a spool as they were, whatever layers they share', () => {
  const flowFiles = Array.from({ length: 300 }, (_, family) => {
    let parent = FlowFile.create('', { family, gone: 'soon', odd: 'é\n\ud800', lazy: () => 'late' });
    for (let step = 0; step < family % 40; step++) parent = parent.withAttributes({ step });
    const child = parent.child('ä', ['index'], [0]);
    return [
      child,
      child.withAttributes({ gone: undefined, half: 0.5, nan: NaN }).withAttributes({ gone: 'back', path: undefined }),
      parent.child('two', ['index'], [1]),
      parent.child('', ['other'], ['2']),
      parent,
    ];
  }).flat();
  const spool = new FlowFileSpool(() => new ContentWriter({ budget: Infinity }), 0);
  for (const flowFile of flowFiles.slice(0, 4)) spool.push(flowFile);
  expect([...spool].map(described)).toEqual(flowFiles.slice(0, 4).map(described));
  for (const flowFile of flowFiles.slice(4)) spool.push(flowFile);
  expect([...spool].map(described)).toEqual(flowFiles.map(described));
  expect([...spool][0]).not.toBe(flowFiles[0]);
});
