import { existsSync } from 'node:fs';
import { runChain } from '@headrace/testing';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startMariaDb } from '../../../../test/servers/mariadb.ts';
import { toolPath } from '../../../../test/servers/tools.ts';

let database;
beforeAll(async () => {
  vi.stubEnv('JAVA_HOME', toolPath('java'));
  vi.stubEnv('XDG_CACHE_HOME', toolPath('cache'));
  database = await startMariaDb();
});
afterAll(async () => {
  vi.unstubAllEnvs();
  await database?.stop();
});

const run = (steps, more = {}) =>
  runChain({ steps, inputs: ['é text'], extensionDirectories: [toolPath('groovy', 'lib')], ...more });
const groovy = (body, properties = {}) => ({
  type: 'ExecuteGroovyScript',
  properties: { 'groovyx-script-body': body, ...properties },
});

test('ExecuteScript streams small and large content, and has the bindings', async () => {
  const body = `import org.apache.commons.io.IOUtils
    def flowFile = session.get()
    if (!flowFile) return
    def greeted = greeting.evaluateAttributeExpressions(flowFile).value
    def child = session.write(session.create(flowFile), { out -> out << new XmlSlurper().parseText('<a>b</a>').text() } as OutputStreamCallback)
    flowFile = session.write(flowFile, { input, output -> output.write(IOUtils.toString(input, 'UTF-8').toUpperCase().bytes) } as StreamCallback)
    def n = (context.stateManager.getState(Scope.LOCAL).get('n') ?: 0) as int
    context.stateManager.setState([n: "\${n + 1}"], Scope.LOCAL)
    flowFile = session.putAllAttributes(flowFile, [greeted: greeted, n: "$n", copy: flowFile.attributes.odd, again: context.getProperty('greeting').value])
    log.warn('Saw {}', [context.name] as Object[])
    println 'noise'
    context.yield()
    session.transfer(flowFile, REL_SUCCESS)
    session.transfer(child, REL_FAILURE)`;
  const [large, odd] = ['é'.repeat(1_500_000), '"😀\n\\'];
  const properties = { 'Script Engine': 'Groovy', 'Script Body': body, greeting: 'hi ${filename}' };
  const { ports, logs } = await run([{ type: 'ExecuteScript', properties }], {
    inputs: ['é', large],
    attributes: { odd },
  });
  expect(ports['1.success'][0]).toMatchObject({
    content: 'É',
    attributes: { greeted: 'hi input.dat', n: '0', copy: odd, again: 'hi ${filename}' },
  });
  expect([ports['1.success'][1].content === large.toUpperCase(), ports['1.success'][1].attributes.n]).toEqual([
    true,
    '1',
  ]);
  expect(ports['1.failure'][0].content).toBe('b');
  expect(logs).toContainEqual(expect.objectContaining({ message: 'Saw ExecuteScript' }));
});

test('ExecuteGroovyScript has SQL and CTL, and undoes the work of a run that throws', async () => {
  const body = `def file = session.get()
    def text = file.read().getText('UTF-8')
    def lookup = context.controllerServiceLookup
    def id = lookup.getControllerServiceIdentifiers(Object).find { lookup.getControllerServiceName(it) == 'db' }
    lookup.getControllerService(id).connection.withCloseable { it.createStatement().execute('create table if not exists seen (text text)') }
    SQL.mine.execute('insert into seen values (?)', [text])
    file.'seen.rows' = SQL.mine.rows('select text from seen order by text')*.text.join()
    if (text == 'bad') throw new IllegalStateException('no good')
    file.write('UTF-8', CTL.names.lookup([key: file.filename]).get())
    REL_SUCCESS << file`;
  const services = {
    db: {
      type: 'DBCPConnectionPool',
      properties: {
        'Database Connection URL': database.jdbcUrl.replace('mariadb', 'mysql'),
        'Database User': database.user,
      },
    },
    names: { type: 'SimpleKeyValueLookupService', properties: { 'input.dat': 'found' } },
  };
  const step = groovy(body, { 'SQL.mine': 'db', 'CTL.names': 'names', 'Failure Strategy': 'transfer to failure' });
  const { ports } = await run([step], { services, inputs: ['a', 'bad', 'c'] });
  expect(ports['1.failure'].map(({ attributes }) => attributes['headrace.failure'])).toEqual([
    'Script Body, line 8: java.lang.IllegalStateException: no good',
  ]);
  expect(ports['1.success'].map(({ content, attributes }) => [content, attributes['seen.rows']])).toEqual([
    ['found', 'a'],
    ['found', 'ac'],
  ]);
  const [{ content, attributes }] = ports['1.failure'];
  expect([content, attributes['seen.rows'], attributes.ERROR_MESSAGE]).toEqual([
    'bad',
    undefined,
    'java.lang.IllegalStateException: no good',
  ]);
});

test('a script that throws rolls back', () =>
  expect(run([groovy('session.get()\n1 / 0')])).rejects.toThrow(/Script Body, line 2: java.lang.ArithmeticException/));

test('missing jars stop the flow at its start', () =>
  expect(run([groovy('1')], { extensionDirectories: [] })).rejects.toThrow(/Put groovy-5.0.5.jar in/));

test('ScriptedLookupService answers with its own key and properties', async () => {
  const body = `import org.apache.nifi.controller.*
    class Suffixing extends AbstractControllerService implements LookupService<String> {
      static final SUFFIX = new PropertyDescriptor.Builder().name('suffix').required(true).addValidator(StandardValidators.NON_EMPTY_VALIDATOR).build()
      String suffix
      void onEnabled(ConfigurationContext context) { suffix = context.getProperty(SUFFIX).value }
      Optional<String> lookup(Map<String, Object> coordinates) { Optional.of(coordinates.word + suffix) }
      Set<String> getRequiredKeys() { ['word'] as Set }
    }
    lookupService = new Suffixing()`;
  const services = { lookup: { type: 'ScriptedLookupService', properties: { 'Script Body': body, suffix: '!' } } };
  const { ports } = await run(
    [{ type: 'LookupAttribute', properties: { 'Lookup Service': 'lookup', loud: '${filename}' } }],
    { services },
  );
  expect(ports['1.matched']).toMatchObject([{ attributes: { loud: 'input.dat!' } }]);
});

test('InvokeScriptedProcessor has the relationships and defaults of its script', async () => {
  const body = `import org.apache.nifi.annotation.documentation.Tags
    import org.apache.nifi.annotation.behavior.SideEffectFree;
    import org.apache.nifi.stream.io.StreamUtils
    @Tags(['tag'])
    class Tagging extends AbstractProcessor {
      static final TAGGED = new Relationship.Builder() // the only one
        .description('Named "x".').name("tagged").build()
      static final TAG = new PropertyDescriptor.Builder().name('Tag').defaultValue(new AllowableValue('plain', 'Plain')).build()
      String tag
      Set<Relationship> getRelationships() { [TAGGED] as Set }
      List<PropertyDescriptor> getSupportedPropertyDescriptors() { [TAG] }
      void onScheduled(ProcessContext context) { tag = context.getProperty('Tag').value; logger.warn('ready') }
      Collection<ValidationResult> customValidate(ValidationContext context) { [new ValidationResult.Builder().valid(true).build()] }
      void onTrigger(ProcessContext context, ProcessSession session) {
        def (flowFile, start, file) = [session.get(), new byte[2], File.createTempFile('twice', '.txt').toPath()]
        StreamUtils.fillBuffer(session.read(flowFile), start)
        2.times { session.exportTo(flowFile, file, true) }
        flowFile = session.importFrom(file, false, flowFile)
        session.transfer(session.putAllAttributes(flowFile, [tag: tag, start: new String(start), file: file, left: file.toFile().exists()]), TAGGED)
      }
    }
    processor = new Tagging()`;
  const { ports } = await run([{ type: 'InvokeScriptedProcessor', properties: { 'Script Body': body } }]);
  expect(ports).toMatchObject({
    '1.tagged': [{ content: 'é texté text', attributes: { tag: 'plain', start: 'é', left: 'true' } }],
  });
  expect(existsSync(ports['1.tagged'][0].attributes.file)).toBe(false);
});
