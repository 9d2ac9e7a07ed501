package headrace

import groovy.sql.Sql
import groovy.transform.CompileStatic
import java.lang.reflect.Constructor
import org.apache.nifi.components.PropertyValue
import org.apache.nifi.controller.ConfigurationContext
import org.apache.nifi.flowfile.FlowFile
import org.apache.nifi.processor.*
import org.codehaus.groovy.control.CompilerConfiguration
import org.codehaus.groovy.control.customizers.ImportCustomizer

/** Serves the requests of one Headrace component. */
@CompileStatic
class Host {
    private static final String FILE = 'UserScript.groovy'
    private static String scriptName = ''

    static void main(String[] args) {
        System.setOut(System.err)
        System.setIn(InputStream.nullInputStream())
        // A script that hangs would otherwise outlive an engine that was killed.
        ProcessHandle.current().parent().ifPresent { ProcessHandle engine -> engine.onExit().thenRun { Runtime.runtime.halt(1) } }
        ScriptedProcessor processor = null
        ScriptedComponent service = null
        while (true) {
            Frame frame = Channel.receive()
            Map request = frame.message
            try {
                Object result = null
                switch ((String) request.get('op')) {
                    case 'run': result = processor.run(new Batch((List<List>) request.get('files'), frame.bytes)); break
                    case 'lookup': result = service.lookup(request); break
                    case 'script': processor = new ScriptedProcessor(request); break
                    case 'service':
                        service = new ScriptedComponent(compile((Map) request.get('script')), 'lookupService', new ConfigurationContext(request))
                        service.optional('onEnabled')
                        result = service.requiredKeys()
                        break
                    case 'stop': processor?.stop(); service?.optional('onDisabled')
                }
                Channel.send([result: result])
            } catch (Throwable error) {
                Channel.send([error: describe(error)])
            }
        }
    }

    static Class<Script> compile(Map script) {
        scriptName = (String) script.get('name')
        ImportCustomizer imports = new ImportCustomizer()
            .addStarImports('components flowfile logging lookup processor processor.io processor.exception processor.util'.split(' ').collect { String name -> 'org.apache.nifi.' + name } as String[])
            .addImports('org.apache.nifi.components.state.Scope')
        // Groovy 3, as NiFi 1 has it, imports XmlSlurper and XmlParser unasked.
        imports.addStarImports('groovy.xml')
        GroovyShell shell = new GroovyShell(Host.classLoader, new CompilerConfiguration().addCompilationCustomizers(imports))
        Thread.currentThread().setContextClassLoader(shell.classLoader)
        (Class<Script>) shell.parse(withoutUnusedImports((String) script.get('text')), FILE).getClass()
    }

    /** Groovy refuses to import a class that is absent, as most of NiFi's are, even if nothing uses it. Lines keep their numbers. */
    private static String withoutUnusedImports(String text) {
        text.replaceAll(/(?m)^[ \t]*import[ \t]+org\.apache\.nifi\.[\w.]+\.(\w+)[ \t;]*$/) { List<String> found ->
            text.findAll('\\b' + found[1] + '\\b').size() == 1 ? '' : found[0]
        }
    }

    /** One line, with the place in the script. */
    static String describe(Throwable error) {
        StackTraceElement place = error.stackTrace.find { StackTraceElement each -> each.fileName == FILE && each.lineNumber > 0 }
        String message = error.toString().replace(FILE, scriptName).trim()
        place == null ? message : "$scriptName, line $place.lineNumber: $message".toString()
    }
}

@CompileStatic
class ScriptedProcessor {
    private static final long REPORT_EVERY = 200_000_000L
    private static final Relationship FAILURE = new Relationship('failure')
    private final Class<Script> scriptClass
    private final Constructor<Script> constructor
    private final ProcessContext context
    /** For InvokeScriptedProcessor, whose script runs only once. */
    private final ScriptedComponent invoked
    private final boolean isExtended, routesFailures
    private final Map<String, Object> variables = new HashMap<>()
    private final Map<String, Service> pools = new HashMap<>()

    ScriptedProcessor(Map request) {
        scriptClass = Host.compile((Map) request.get('script'))
        constructor = scriptClass.getConstructor()
        context = new ProcessContext(request)
        isExtended = request.get('extended') as boolean
        routesFailures = request.get('routesFailures') as boolean
        Map<String, Service> services = new HashMap<>()
        for (Map.Entry<String, PropertyValue> each : context.@values.entrySet()) {
            if (!isExtended || !(each.key ==~ /(SQL|CTL)\..*/)) variables.put(each.key, each.value)
            else (each.key.startsWith('SQL') ? pools : services).put(each.key.substring(4), new Service(each.value.value))
        }
        variables.putAll([context: context, log: context.getLogger(), REL_SUCCESS: new Relationship('success'), REL_FAILURE: FAILURE])
        if (isExtended) variables.put('CTL', services)
        callStatic('onStart')
        invoked = request.get('invokes') ? new ScriptedComponent(scriptClass, 'processor', context) : null
        invoked?.optional('onScheduled')
    }

    /** Runs the script until all input is taken, and tells whether it was. */
    boolean run(Batch batch) {
        ProcessSession session = new ProcessSession(batch, isExtended)
        variables.put('session', session)
        long reportAt = System.nanoTime() + REPORT_EVERY
        int before = Integer.MAX_VALUE
        // As in NiFi, a script that routes its failures runs only on input.
        if (routesFailures && batch.waiting.isEmpty()) return true
        do {
            before = batch.waiting.size()
            if (invoked == null) runOnce(session, batch)
            else invoked.trigger(session)
            session.commit()
            if (System.nanoTime() > reportAt) {
                batch.emit()
                reportAt = System.nanoTime() + REPORT_EVERY
            }
        } while (!batch.waiting.isEmpty() && batch.waiting.size() < before)
        batch.emit()
        batch.waiting.isEmpty()
    }

    void stop() {
        callStatic('onUnscheduled')
        callStatic('onStop')
        invoked?.optional('onStopped')
    }

    private void runOnce(ProcessSession session, Batch batch) {
        int before = batch.waiting.size()
        Map<String, Sql> sql = new HashMap<>()
        try {
            // ExecuteScript's variables last from run to run.
            Binding binding = new Binding(isExtended ? new HashMap<String, Object>(variables) : variables)
            if (isExtended) binding.setVariable('SQL', sql)
            for (Map.Entry<String, Service> pool : pools.entrySet()) {
                sql.put(pool.key, new Sql(pool.value.getConnection(context.getAllProperties())))
                sql.get(pool.key).connection.setAutoCommit(false)
            }
            Script script = constructor.newInstance()
            script.setBinding(binding)
            script.run()
            for (Sql each : sql.values()) if (!each.connection.isClosed() && !each.connection.getAutoCommit()) each.commit()
            session.commit()
        } catch (Throwable error) {
            if (!routesFailures) throw error
            if (batch.waiting.size() == before) session.get()
            routeToFailure(session, error)
        } finally {
            for (Sql each : sql.values()) each.close()
        }
    }

    private static void routeToFailure(ProcessSession session, Throwable error) {
        List<FlowFile> taken = session.revert()
        if (taken.isEmpty()) throw error
        String message = Host.describe(error)
        for (FlowFile flowFile : taken) {
            flowFile.$entry.error = message
            session.putAllAttributes(flowFile, [ERROR_MESSAGE: error.toString(), ERROR_STACKTRACE: org.codehaus.groovy.runtime.StackTraceUtils.deepSanitize(error).asString()])
            session.transfer(session.penalize(flowFile), FAILURE)
        }
        session.commit()
    }

    private void callStatic(String name) {
        if (isExtended && scriptClass.methods.any { it.name == name }) org.codehaus.groovy.runtime.InvokerHelper.invokeStaticMethod(scriptClass, name, context)
    }
}

/** The processor or service that a script makes and leaves in a variable. */
class ScriptedComponent {
    protected final Object instance
    protected final Settings context

    ScriptedComponent(Class<Script> scriptClass, String variable, Settings context) {
        this.context = context
        Script script = scriptClass.getConstructor().newInstance()
        script.binding = new Binding(context.@values + [log: context.getLogger()])
        script.run()
        instance = script.binding.variables.get(variable)
        if (instance == null) throw new IllegalStateException("The script must set the variable $variable.")
        optional('setLogger', context.getLogger())
        optional('initialize')
        if (!instance.respondsTo('getPropertyDescriptors')) return
        for (descriptor in instance.getPropertyDescriptors()) {
            if (descriptor.defaultValue != null) context.@values.putIfAbsent(descriptor.name, context.newPropertyValue(descriptor.defaultValue))
        }
    }

    void optional(String name, Object argument = context) {
        if (instance.respondsTo(name, argument)) instance."$name"(argument)
        else if (instance.respondsTo(name, [] as Object[])) instance."$name"()
    }

    void trigger(ProcessSession session) { instance.onTrigger(context, { -> session } as ProcessSessionFactory) }

    List requiredKeys() { instance.getRequiredKeys()?.collect { it.toString() } ?: [] }

    Object lookup(Map request) { Wire.encode(instance.lookup(Wire.decode(request.coordinates), request.attributes)) }
}
