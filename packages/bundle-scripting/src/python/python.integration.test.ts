import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execFileSync } from 'node:child_process';
import { chainFlow, runChain } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'headrace-python-'));
const extensionDirectories = [join(folder, 'extensions')];
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function save(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const IMPORTS = [
  'flowfiletransform',
  'flowfilesource',
  'recordtransform',
  'properties',
  'relationship',
  'componentstate',
]
  .map((name) => `from nifiapi.${name} import *`)
  .join('; ');
const bundle = { group: 'org.apache.nifi', artifact: 'python-extensions', version: '0.0.1' };

/** Saves a processor, and gives a step of it. */
function processor(source) {
  const type = /class (\w+)/.exec(source)[1];
  save(`extensions/${type}.py`, `${IMPORTS}${source}`);
  return (properties = {}) => ({ type, properties, options: { bundle } });
}

const run = (step, more = {}) => runChain({ steps: [step], inputs: ['é text'], extensionDirectories, ...more });

describe('processors', () => {
  const shout = processor(`
class Shout(FlowFileTransform):
    class Java:
        implements = ['org.apache.nifi.python.processor.FlowFileTransform']
    NAME = PropertyDescriptor('Name', 'd', default_value='\${filename:toUpper()}', expression_language_scope=ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
    TIMES = PropertyDescriptor('Times', 'd', default_value=1, validators=[StandardValidators.POSITIVE_INTEGER_VALIDATOR])
    MARK = PropertyDescriptor('Mark', 'd')
    def __init__(self, **kwargs):
        super().__init__()
    def getPropertyDescriptors(self):
        return [self.NAME, self.TIMES, self.MARK]
    def customValidate(self, context):
        return [ValidationResult('Times', 'is unlucky', context.getProperty(self.TIMES).asInteger() != 13)]
    def onScheduled(self, context):
        self.times = context.getProperty(self.TIMES).asInteger()
    def onStopped(self, context):
        if context.getProperty('Mark').isSet(): open(context.getProperty('Mark').getValue(), 'w').write('stopped')
    def transform(self, context, flow_file):
        print('noise')
        text = flow_file.getContentsAsBytes().decode()
        assert text != 'bad', 'bad text'
        name = context.getProperty(self.NAME).evaluateAttributeExpressions(flow_file).getValue()
        return FlowFileTransformResult('success', {'name': name}, text.upper() * self.times)`);

  test('a FlowFileTransform transforms small and large content, and fails what it throws on', async () => {
    const large = 'é'.repeat(1_500_000);
    const { ports } = await run(shout({ Times: '2', Mark: join(folder, 'mark') }), { inputs: ['a', 'bad', large] });
    expect(ports['1.success'][0]).toMatchObject({ content: 'AA', attributes: { name: 'INPUT.DAT' } });
    expect(ports['1.success'][1].content === large.toUpperCase().repeat(2)).toBe(true);
    expect(ports['1.original'].map(({ bytes }) => bytes.length)).toEqual([1, 3_000_000]);
    expect(ports['1.failure'][0].attributes['headrace.failure']).toMatch(/Shout.py, line 21: AssertionError: bad text/);
    expect(readFileSync(join(folder, 'mark'), 'utf8')).toBe('stopped');
  });

  test('its properties are validated', async () => {
    await expect(run(shout({ Times: '0', Nam: 'x' }))).rejects.toThrow(/"Times" cannot be "0"[^]*no property "Nam"/);
    await expect(run(shout({ Times: '13' }))).rejects.toThrow('Times: is unlucky');
  });

  test('without Python, validation says so', async () => {
    vi.stubEnv('HEADRACE_PYTHON', join(folder, 'absent'));
    await expect(run(shout())).rejects.toMatchObject({
      problems: expect.arrayContaining([expect.objectContaining({ code: 'missing-dependency' })]),
    });
  });

  test('resources are checked and read', async () => {
    const read = processor(`
class Read(FlowFileTransform):
    ONE = PropertyDescriptor(name='One', description='d', required=True, resource_definition=ResourceDefinition())
    MANY = PropertyDescriptor(name='Many', description='d', resource_definition=ResourceDefinition(allow_multiple=True, allow_directory=True))
    def getPropertyDescriptors(self):
        return [self.ONE, self.MANY]
    def transform(self, context, flow_file):
        many = context.getProperty(self.MANY).asResources()
        names = ','.join(each.asFile().getName() for each in many.flatten().asList())
        return FlowFileTransformResult('success', {'names': names}, context.getProperty(self.ONE).asResource().read().readAllBytes())`);
    const [one, other] = [save('one.txt', 'one'), save('more/two.txt', 'two')];
    const { ports } = await run(read({ One: one, Many: `${one}, ${dirname(other)}` }));
    expect(ports['1.success']).toMatchObject([{ content: 'one', attributes: { names: 'one.txt,two.txt' } }]);
    await expect(run(read({ One: folder, Many: `${one}.gone` }))).rejects.toThrow(/is a directory[^]*does not exist/);
  });

  test('a FlowFileSource keeps state', async () => {
    const count = processor(`
class Count(FlowFileSource):
    def create(self, context):
        n = int(context.getStateManager().getState(Scope.CLUSTER).get('n') or 0) + 1
        context.getStateManager().setState({'n': n}, Scope.CLUSTER)
        return FlowFileSourceResult('success', contents=str(n))`);
    const options = { source: true, inputs: [], workDirectory: join(folder, 'work') };
    await run(count(), options);
    expect((await run(count(), options)).ports['1.success']).toMatchObject([{ content: '2' }]);
  });

  test('a RecordTransform partitions, drops and keeps every digit', async () => {
    const sort = processor(`
class Sort(RecordTransform):
    def transform(self, context, record, schema, attributes):
        if record['kind'] == 'x': return RecordTransformResult()
        return RecordTransformResult({**record, 'from': attributes.getAttribute('filename')}, partition={'kind': record['kind']})`);
    const services = { csv: { type: 'CSVReader' }, json: { type: 'JsonRecordSetWriter' } };
    const { ports } = await run(sort({ 'Record Reader': 'csv', 'Record Writer': 'json' }), {
      services,
      inputs: ['kind,id\na,9007199254740993\nx,1\nb,2\na,3\n'],
    });
    expect(ports['1.success']).toMatchObject([
      {
        content: '[{"kind":"a","id":9007199254740993,"from":"input.dat"},{"kind":"a","id":3,"from":"input.dat"}]',
        attributes: { kind: 'a', 'record.count': '2' },
      },
      { attributes: { kind: 'b', 'record.count': '1' } },
    ]);
  });

  test('declared dependencies are installed once, when it first runs', async () => {
    vi.stubEnv('XDG_CACHE_HOME', join(folder, 'cache'));
    vi.stubEnv('PIP_NO_INDEX', '1');
    save('wheel/greeter.py', 'WORD = "hello"');
    save('wheel/greeter-1.dist-info/METADATA', 'Metadata-Version: 2.1\nName: greeter\nVersion: 1\n');
    save('wheel/greeter-1.dist-info/WHEEL', 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n');
    save('wheel/greeter-1.dist-info/RECORD', '');
    const wheel = join(folder, 'greeter-1-py3-none-any.whl');
    execFileSync('python3', ['-m', 'zipfile', '-c', wheel, 'greeter.py', 'greeter-1.dist-info'], {
      cwd: join(folder, 'wheel'),
    });
    const greet = processor(`
from greeter import WORD
class Greet(FlowFileTransform):
    class ProcessorDetails:
        dependencies = [${JSON.stringify(wheel)}]
    def transform(self, context, flow_file):
        return FlowFileTransformResult('success', contents=WORD)`);
    expect((await run(greet())).ports['1.success']).toMatchObject([{ content: 'hello' }]);
    rmSync(wheel);
    expect((await run(greet())).ports['1.success']).toMatchObject([{ content: 'hello' }]);
  });
});

describe('ExecuteScript', () => {
  const script = (body, properties = {}) => ({
    type: 'ExecuteScript',
    properties: { 'Script Engine': 'python', 'Script Body': body, ...properties },
  });

  test('runs a script written for Jython', async () => {
    const body = `import json
from org.apache.commons.io import IOUtils
from java.nio.charset import StandardCharsets
from org.apache.nifi.processor.io import StreamCallback
class Wrap(StreamCallback):
    def process(self, inputStream, outputStream):
        text = IOUtils.toString(inputStream, StandardCharsets.UTF_8)
        outputStream.write(bytearray(json.dumps({key.getValue(): text}, ensure_ascii=False).encode('utf-8')))
flowFile = session.get()
if flowFile != None:
    try:
        child = session.write(session.clone(flowFile), Wrap())
    except ValueError, e:
        print e
    for name, value in {'own': child.getAttribute('uuid')}.iteritems():
        child = session.putAttribute(child, name, value)
    session.transfer(session.removeAttribute(child, 'path'), REL_SUCCESS)
    session.transfer(flowFile, REL_FAILURE)`;
    const { ports } = await run(script(body, { key: 'k' }));
    const [{ content, attributes }] = ports['1.success'];
    expect([content, attributes]).toEqual([
      '{"k": "é text"}',
      { filename: 'input.dat', own: attributes.uuid, uuid: expect.any(String) },
    ]);
    expect(ports['1.failure'][0].attributes.uuid).not.toBe(attributes.uuid);
  });

  test('takes what Python 2 allows and Python 3 does not', async () => {
    const body = `import urllib, urllib2
from java.lang import Class
from org.apache.commons.io import IOUtils
from org.apache.nifi.processors.script import ExecuteScript
def read(stream):
\tquery = None
        global query
        query = urllib.urlencode({'q': IOUtils.lineIterator(stream, 'UTF-8').nextLine()})
file = session.get()
session.read(file, read)
session.transfer(session.write(file, query), ExecuteScript.REL_SUCCESS)`;
    expect((await run(script(body))).ports['1.success']).toMatchObject([{ content: 'q=%C3%A9+text' }]);
  });

  test("what both Pythons allow has Python 2's meaning only in a script that shows that it is Jython's", async () => {
    const body = `seen, counts, half = [], {'a': 1}, 7
map(seen.append, [1])
half /= 2
facts = [seen, half, 7 / 2.0, round(2.5), type(counts.keys()).__name__, '%s' % u'é'.encode('utf-8'), 'a'.encode() == 'a']
session.transfer(session.write(session.get(), ' '.join(map(str, facts))), REL_SUCCESS)`;
    const unused = 'import org.apache.nifi.logging.ComponentLog';
    const results = await Promise.all(
      [unused, `from __future__ import division\n${unused}`, ''].map(
        async (head) => (await run(script(`${head}\n${body}`))).ports['1.success'][0].content,
      ),
    );
    expect(results).toEqual([
      '[1] 3 3.5 3.0 list é True',
      '[1] 3.5 3.5 3.0 list é True',
      String.raw`[] 3.5 3.5 2 dict_keys b'\xc3\xa9' False`,
    ]);
  });

  test("has Python 2's modules, and its text that is also bytes", async () => {
    const body = `import hashlib, sys
from StringIO import StringIO
reload(sys)
sys.setdefaultencoding('utf-8')
try:
    'YQ=='.decode('base64')
    raise ValueError, 'It was passed over.'
except LookupError:
    out = StringIO()
out.write('<' + 'é'.decode('utf-8').encode('utf-8') + r'\\u0041'.decode('unicode_escape'))
out.write(hashlib.md5('a'.encode('utf-8')).hexdigest()[:4])
session.transfer(session.write(session.get(), out.getvalue().encode('utf-8') + '>'), REL_SUCCESS)`;
    expect((await run(script(body))).ports['1.success']).toMatchObject([{ content: '<éA0cc1>' }]);
  });

  test.each([
    ['import java.net.Socket\njava.net.Socket', /has no java.net.Socket/],
    ['session.get()\n1 / 0', /Script Body, line 2: ZeroDivisionError/],
    ['\nif', /Script Body, line 2: SyntaxError/],
    ['from java.net import Socket\nSocket', /has no java.net.Socket/],
    ['pass', /left its input waiting/],
  ])('%j fails with a clear error', (body, message) => expect(run(script(body))).rejects.toThrow(message));

  test('a host that crashes or hangs rolls back, and is started again', async () => {
    const body = `import os, time
file = session.get()
order = open(orders.value).read()
if order == 'crash': os._exit(7)
if order == 'hang': time.sleep(600)
session.transfer(file, REL_SUCCESS)`;
    const dataflow = await loadFlow(await chainFlow({ steps: [script(body, { orders: join(folder, 'orders') })] }), {
      timeout: 5000,
      workDirectory: join(folder, 'work'),
    });
    dataflow.enqueue('kept');
    const send = async (order) => {
      save('orders', order);
      const result = await dataflow.trigger();
      const texts = result.outputs('1.success').map((each) => each.content.text());
      await result.acknowledge();
      return texts;
    };
    try {
      await expect(send('crash')).rejects.toThrow('The Python process ended with status 7');
      await expect(send('hang')).rejects.toThrow(/progress/);
      expect(await send('fine')).toEqual(['kept']);
    } finally {
      await dataflow.close();
    }
  });
});
