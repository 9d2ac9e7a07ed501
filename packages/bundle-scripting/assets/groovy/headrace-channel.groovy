package headrace

import groovy.json.JsonOutput
import groovy.json.JsonSlurper
import groovy.transform.CompileStatic
import java.nio.charset.StandardCharsets
import org.apache.nifi.serialization.record.MapRecord
import org.apache.nifi.serialization.record.Record

@CompileStatic
class Frame {
    Map<String, Object> message
    byte[] bytes
}

/** Frames to and from the engine. The other end is src/host/script-host.ts. */
@CompileStatic
class Channel {
    public static final byte[] NO_BYTES = new byte[0]
    private static final DataInputStream input = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in), 1 << 16))
    private static final DataOutputStream output = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16))

    static synchronized void send(Map message, byte[] bytes = NO_BYTES) {
        byte[] json = JsonOutput.toJson(message).getBytes(StandardCharsets.UTF_8)
        output.writeInt(json.length)
        output.writeInt(bytes.length)
        output.write(json)
        output.write(bytes)
        output.flush()
    }

    /** The process ends when the engine closes its end. */
    static Frame receive() {
        try {
            int jsonLength = input.readInt()
            int bytesLength = input.readInt()
            String json = new String(input.readNBytes(jsonLength), StandardCharsets.UTF_8)
            return new Frame(message: (Map<String, Object>) new JsonSlurper().parseText(json), bytes: input.readNBytes(bytesLength))
        } catch (EOFException ignored) {
            Runtime.runtime.halt(0)
            return null
        }
    }

    static void note(String name, List args, byte[] bytes = NO_BYTES) {
        send([note: name, args: args], bytes)
    }

    static synchronized Frame exchange(String name, List args, byte[] bytes = NO_BYTES) {
        send([call: name, args: args], bytes)
        Frame answer = receive()
        if (answer.message.containsKey('error')) throw new IllegalStateException((String) answer.message.get('error'))
        answer
    }

    static Object ask(String name, List args) {
        exchange(name, args).message.get('result')
    }
}

/** Values as src/host/wire-values.ts has them. */
class Wire {
    static Object encode(Object value) {
        if (value instanceof Optional) return encode(value.orElse(null))
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Double || value instanceof Float) return value
        if (value instanceof Long || value instanceof BigInteger || value instanceof Short) return tagged('integer', value.toString())
        if (value instanceof BigDecimal) return tagged('decimal', value.toPlainString())
        if (value instanceof Date) return tagged('time', value.time)
        if (value instanceof byte[]) return tagged('bytes', Base64.encoder.encodeToString(value))
        if (value instanceof Record) return tagged('record', entries(value.toMap()))
        if (value instanceof Map) return tagged('map', entries(value))
        if (value instanceof Collection || value.getClass().isArray()) return value.collect { encode(it) }
        value.toString()
    }

    static List entries(Map map) {
        map.collect { key, item -> [key.toString(), encode(item)] }
    }

    static Object decode(Object wire) {
        if (wire instanceof List) return wire.collect { decode(it) }
        if (!(wire instanceof Map)) return wire
        String kind = wire.get('$')
        if (kind == 'integer') return new BigInteger(wire.value)
        if (kind == 'decimal') return new BigDecimal(wire.value)
        if (kind == 'bytes') return Base64.decoder.decode(wire.value)
        Map map = wire.value.collectEntries { [it[0], decode(it[1])] }
        kind == 'map' ? map : new MapRecord(null, map)
    }

    private static Map tagged(String kind, Object value) {
        ['$': kind, value: value]
    }
}
