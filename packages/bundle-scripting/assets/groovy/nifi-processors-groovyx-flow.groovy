package org.apache.nifi.processors.groovyx.flow

import groovy.transform.CompileStatic
import org.apache.nifi.flowfile.FlowFile
import org.apache.nifi.processor.ProcessSession
import org.apache.nifi.processor.Relationship
import org.apache.nifi.processor.io.*

/** ExecuteGroovyScript's FlowFile: its attributes are properties, and it has the session's methods. */
@CompileStatic
class SessionFile extends FlowFile {
    private final ProcessSession $session

    SessionFile(ProcessSession session) {
        $session = session
    }

    Object getProperty(String name) {
        if ('size'.equals(name)) return getSize()
        'attributes'.equals(name) ? getAttributes() : getAttribute(name)
    }

    void setProperty(String name, Object value) { putAttribute(name, value?.toString()) }

    ProcessSession session() { $session }

    FlowFile clone(boolean withContent) { withContent ? $session.clone(this) : $session.create(this) }

    FlowFile putAttribute(String name, String value) { $session.putAttribute(this, name, value) }

    FlowFile putAllAttributes(Map attributes) { $session.putAllAttributes(this, attributes) }

    FlowFile removeAttribute(String name) { $session.removeAttribute(this, name) }

    FlowFile removeAllAttributes(Collection names) { $session.removeAllAttributes(this, names) }

    void transfer(Relationship relationship) { $session.transfer(this, relationship) }

    void remove() { $session.remove(this) }

    InputStream read() { $session.read(this) }

    void read(InputStreamCallback callback) { $session.read(this, callback) }

    void read(String charset, Closure action) { withReader(charset, action) }

    FlowFile write(Closure action) { $session.write(this, action) }

    FlowFile write(StreamCallback callback) { $session.write(this, callback) }

    FlowFile write(OutputStreamCallback callback) { $session.write(this, callback) }

    /** `source` is text, a Writable, or a closure that takes a Writer. */
    FlowFile write(String charset, Object source) { write(writing(charset, source)) }

    FlowFile append(OutputStreamCallback callback) { $session.append(this, callback) }

    FlowFile append(String charset, Object source) { append(writing(charset, source)) }

    Object withInputStream(Closure action) { action.call(read()) }

    Object withReader(String charset, Closure action) { read().withReader(charset, action) }

    Object withOutputStream(Closure action) { $session.write(this).withCloseable(action) }

    Object withWriter(String charset, Closure action) { $session.write(this).withWriter(charset, action) }

    private static OutputStreamCallback writing(String charset, Object source) {
        return { OutputStream output ->
            output.withWriter(charset) { Writer writer ->
                if (source instanceof Writable) ((Writable) source).writeTo(writer)
                else if (source instanceof Closure) ((Closure) source).call(writer)
                else writer.write(source.toString())
            }
        } as OutputStreamCallback
    }
}
