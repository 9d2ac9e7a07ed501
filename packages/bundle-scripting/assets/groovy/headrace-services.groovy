package headrace

import java.lang.reflect.InvocationHandler
import java.lang.reflect.InvocationTargetException
import java.lang.reflect.Method
import java.sql.Connection
import java.sql.Driver
import java.sql.SQLException
import org.apache.nifi.components.PropertyDescriptor
import org.apache.nifi.components.PropertyValue
import org.apache.nifi.controller.ControllerServiceLookup
import org.apache.nifi.dbcp.DBCPService
import org.apache.nifi.distributed.cache.client.*
import org.apache.nifi.logging.ComponentLog
import org.apache.nifi.lookup.LookupService

/** What the contexts of processors and services share. */
class Settings {
    protected final Map request
    public final Map<String, PropertyValue> values
    final ComponentLog logger
    final ControllerServiceLookup controllerServiceLookup

    Settings(Map request) {
        this.request = request
        values = request.get('properties').collectEntries { [it[0], new PropertyValue(it[1], it[2])] }
        logger = new ComponentLog(request.logLevels)
        controllerServiceLookup = new ControllerServiceLookup(request.services.collectEntries())
    }

    static Map<String, String> textsOf(Map map) {
        map.findAll { it.value != null }.collectEntries { key, value -> [key.toString(), value.toString()] }
    }

    /** Groovy also calls this for `context.name`, so a name that is no property of the flow's is tried as one of ours. */
    Object getProperty(String name) {
        values.containsKey(name) ? values.get(name) : metaClass.hasProperty(this, name) ? metaClass.getProperty(this, name) : new PropertyValue(null, null)
    }

    PropertyValue getProperty(PropertyDescriptor descriptor) { values.getOrDefault(descriptor.name, newPropertyValue(descriptor.defaultValue)) }

    PropertyValue newPropertyValue(String text) { new PropertyValue(text, null) }

    Map<PropertyDescriptor, String> getProperties() {
        values.collectEntries { name, each -> [new PropertyDescriptor(name: name, displayName: name, dynamic: true), each.value] }
    }

    Map<String, String> getAllProperties() { values.collectEntries { name, each -> [name, each.value] } }

    String getName() { request.name }

    String getIdentifier() { request.id }
}

class Ignoring {
    def methodMissing(String name, Object args) { null }
}

/** Any controller service. The engine does the work of caches and lookups, and refuses what the service cannot do. */
class Service implements DBCPService, LookupService<Object>, DistributedMapCacheClient {
    private final String id

    Service(String id) { this.id = id }

    String getIdentifier() { id }

    Connection getConnection(Map<String, String> attributes = [:]) { Pool.of(id, attributes.get('database.name')?.toString()).borrow() }

    Optional<Object> lookup(Map<String, Object> coordinates) {
        Optional.ofNullable(Wire.decode(Channel.ask('lookup', [id, Wire.entries(coordinates)])))
    }

    Object get(Object key, Serializer keys, Deserializer values) {
        Frame answer = fetch(key, keys)
        answer.message.result ? values.deserialize(answer.bytes) : null
    }

    boolean containsKey(Object key, Serializer keys) { fetch(key, keys).message.result }

    void put(Object key, Object value, Serializer keys, Serializer values) {
        Channel.exchange('cachePut', [id, keyOf(key, keys)], bytesOf(value, values))
    }

    boolean putIfAbsent(Object key, Object value, Serializer keys, Serializer values) {
        boolean isAbsent = !containsKey(key, keys)
        if (isAbsent) put(key, value, keys, values)
        isAbsent
    }

    Object getAndPutIfAbsent(Object key, Object value, Serializer keys, Serializer values, Deserializer reader) {
        putIfAbsent(key, value, keys, values) ? null : get(key, keys, reader)
    }

    boolean remove(Object key, Serializer keys) {
        boolean wasThere = containsKey(key, keys)
        Channel.ask('cacheRemove', [id, keyOf(key, keys)])
        wasThere
    }

    private Frame fetch(Object key, Serializer keys) { Channel.exchange('cacheGet', [id, keyOf(key, keys)]) }

    /** Keys are text. Bytes that are not UTF-8 are refused, because two of them could come out the same. */
    private static String keyOf(Object key, Serializer keys) {
        java.nio.charset.StandardCharsets.UTF_8.newDecoder().decode(java.nio.ByteBuffer.wrap(bytesOf(key, keys))).toString()
    }

    private static byte[] bytesOf(Object value, Serializer serializer) {
        ByteArrayOutputStream output = new ByteArrayOutputStream()
        serializer.serialize(value, output)
        output.toByteArray()
    }
}

/** JDBC connections, opened here with the settings of one of the flow's pools. */
class Pool {
    private static final long TRUSTED_IDLE_MILLISECONDS = 1000
    private static final Map<List, Pool> pools = [:]
    private final Deque<List> idle = new java.util.concurrent.ConcurrentLinkedDeque<>()
    private final Map settings
    private final Driver driver

    static synchronized Pool of(String id, String database) {
        pools.computeIfAbsent([id, database]) { new Pool(Channel.ask('jdbc', [id, Settings.textsOf(['database.name': database])])) }
    }

    Pool(Map settings) {
        this.settings = settings
        ClassLoader loader = new URLClassLoader(settings.jars.collect { new File(it).toURI().toURL() } as URL[], Pool.classLoader)
        driver = (Driver) loader.loadClass(settings.driverClass).getConstructor().newInstance()
    }

    Connection borrow() {
        for (List found = idle.poll(); found; found = idle.poll()) {
            if (System.currentTimeMillis() - found[1] < TRUSTED_IDLE_MILLISECONDS || found[0].isValid(5)) return lend(found[0])
        }
        Connection connection = driver.connect(settings.url, settings.get('properties') as Properties)
        if (connection == null) throw new SQLException("${settings.driverClass} does not take the URL of the pool.")
        lend(connection)
    }

    void takeBack(Connection connection) {
        if (connection.isClosed()) return
        if (!connection.getAutoCommit()) {
            connection.rollback()
            connection.setAutoCommit(true)
        }
        idle.push([connection, System.currentTimeMillis()])
    }

    private Connection lend(Connection connection) {
        (Connection) java.lang.reflect.Proxy.newProxyInstance(Pool.classLoader, [Connection] as Class[], new Loan(pool: this, connection: connection))
    }
}

@groovy.transform.CompileStatic
class Loan implements InvocationHandler {
    Pool pool
    Connection connection

    Object invoke(Object proxy, Method method, Object[] args) {
        if (method.declaringClass == Object) return method.invoke(this, args)
        if (method.name == 'isClosed' && connection == null) return true
        if (method.name == 'close') {
            if (connection != null) pool.takeBack(connection)
            connection = null
            return null
        }
        if (connection == null) throw new SQLException('The connection is closed.')
        try {
            return method.invoke(connection, args)
        } catch (InvocationTargetException error) {
            throw error.cause
        }
    }
}
