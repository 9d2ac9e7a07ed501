package org.apache.nifi.processor

import groovy.transform.CompileStatic
import headrace.*
import java.nio.file.Files
import java.nio.file.Path
import java.nio.file.StandardOpenOption
import java.util.regex.Pattern
import org.apache.nifi.components.state.Scope
import org.apache.nifi.components.state.StateManager
import org.apache.nifi.components.state.StateMap
import org.apache.nifi.flowfile.FlowFile
import org.apache.nifi.processor.io.*
import org.apache.nifi.processors.groovyx.flow.SessionFile

/** It buffers, so nothing is routed until the script has ended well. It always works on a FlowFile's latest version. */
@CompileStatic
class ProcessSession {
    private static final Map<String, String> NO_CHANGES = Collections.<String, String> emptyMap()
    private final Batch batch
    private final boolean isExtended
    private List<Entry> entries = []
    private final List<String> consumedFiles = []
    private boolean isRolledBack = false

    ProcessSession(Batch batch, boolean isExtended) {
        this.batch = batch
        this.isExtended = isExtended
    }

    FlowFile get() {
        batch.waiting.isEmpty() ? null : input(batch.waiting.poll())
    }

    List<FlowFile> get(int count) {
        List<FlowFile> taken = []
        while (taken.size() < count && !batch.waiting.isEmpty()) taken.add(get())
        taken
    }

    List<FlowFile> get(FlowFileFilter filter) {
        List<FlowFile> taken = []
        for (Iterator<Integer> numbers = batch.waiting.iterator(); numbers.hasNext();) {
            FlowFile flowFile = input(numbers.next())
            FlowFileFilter.FlowFileFilterResult result = filter.filter(flowFile)
            if (result.name().startsWith('ACCEPT')) {
                taken.add(flowFile)
                numbers.remove()
            } else {
                entries.remove(entries.size() - 1)
            }
            if (result.name().endsWith('TERMINATE')) break
        }
        taken
    }

    List<FlowFile> get(Closure filter) {
        get({ FlowFile flowFile ->
            Object result = filter.call(flowFile)
            if (result instanceof FlowFileFilter.FlowFileFilterResult) return (FlowFileFilter.FlowFileFilterResult) result
            FlowFileFilter.FlowFileFilterResult.valueOf(result ? 'ACCEPT_AND_CONTINUE' : result == null ? 'REJECT_AND_TERMINATE' : 'REJECT_AND_CONTINUE')
        } as FlowFileFilter)
    }

    FlowFile create() {
        Entry entry = new Entry()
        entry.enteredAt = System.currentTimeMillis()
        add(entry, NO_CHANGES, Content.EMPTY)
    }

    FlowFile create(FlowFile parent) { withContent(clone(parent), Content.EMPTY) }

    FlowFile create(Collection<FlowFile> parents) {
        Map<String, String> common = null
        for (FlowFile parent : parents) {
            if (common == null) common = parent.getAttributes()
            else common.entrySet().retainAll(parent.getAttributes().entrySet())
        }
        putAllAttributes(create(), common ?: NO_CHANGES)
    }

    FlowFile clone(FlowFile flowFile) {
        FlowFile parent = latest(flowFile)
        Entry entry = new Entry()
        entry.source = parent.$entry.source
        entry.base = parent.$entry.base
        entry.original = parent.$entry.original
        entry.enteredAt = parent.$entry.enteredAt
        FlowFile child = add(entry, parent.$changes, parent.$content)
        entry.source < 0 ? putAttribute(child, 'filename', parent.getAttribute('filename')) : child
    }

    FlowFile clone(FlowFile flowFile, long offset, long size) {
        InputStream input = read(flowFile)
        input.skip(offset)
        importFrom(new ByteArrayInputStream(input.readNBytes(Math.toIntExact(size))), clone(flowFile))
    }

    FlowFile putAttribute(FlowFile flowFile, String name, String value) {
        putAllAttributes(flowFile, Collections.singletonMap(name, value))
    }

    FlowFile putAllAttributes(FlowFile flowFile, Map attributes) {
        FlowFile current = latest(flowFile)
        Map<String, String> changes = new LinkedHashMap<String, String>(current.$changes)
        for (Map.Entry each : (Set<Map.Entry>) attributes.entrySet()) changes.put(each.getKey().toString(), each.getValue()?.toString())
        changes.remove('uuid')
        version(current.$entry, changes, current.$content)
    }

    FlowFile removeAttribute(FlowFile flowFile, String name) { putAttribute(flowFile, name, null) }

    FlowFile removeAllAttributes(FlowFile flowFile, Collection names) {
        Map removed = new HashMap()
        for (Object name : names) removed.put(name, null)
        putAllAttributes(flowFile, removed)
    }

    FlowFile removeAllAttributes(FlowFile flowFile, Pattern names) {
        removeAllAttributes(flowFile, latest(flowFile).getAttributes().keySet().findAll { String name -> names.matcher(name).matches() })
    }

    InputStream read(FlowFile flowFile) { latest(flowFile).$content.open() }

    void read(FlowFile flowFile, InputStreamCallback callback) { callback.process(read(flowFile)) }

    OutputStream write(FlowFile flowFile) {
        ContentOutput output = new ContentOutput()
        Entry entry = latest(flowFile).$entry
        entry.isBeingWritten = true
        output.onClose = {
            entry.isBeingWritten = false
            withContent(flowFile, output.finish())
        } as Runnable
        output
    }

    FlowFile write(FlowFile flowFile, OutputStreamCallback callback) {
        ContentOutput output = new ContentOutput()
        callback.process(output)
        withContent(flowFile, output.finish())
    }

    FlowFile write(FlowFile flowFile, StreamCallback callback) {
        ContentOutput output = new ContentOutput()
        callback.process(read(flowFile), output)
        withContent(flowFile, output.finish())
    }

    FlowFile write(FlowFile flowFile, Closure callback) {
        callback.maximumNumberOfParameters == 2 ? write(flowFile, callback as StreamCallback) : write(flowFile, callback as OutputStreamCallback)
    }

    FlowFile append(FlowFile flowFile, OutputStreamCallback callback) {
        ContentOutput output = new ContentOutput()
        exportTo(flowFile, output)
        callback.process(output)
        withContent(flowFile, output.finish())
    }

    FlowFile importFrom(InputStream input, FlowFile flowFile) {
        ContentOutput output = new ContentOutput()
        input.transferTo(output)
        withContent(flowFile, output.finish())
    }

    /** A file that is not kept is deleted when the flow's transaction commits. */
    FlowFile importFrom(Path file, boolean keepsFile, FlowFile flowFile) {
        FlowFile filled = Files.newInputStream(file).withCloseable { InputStream input -> importFrom(input, flowFile) }
        if (!keepsFile) consumedFiles.add(file.toAbsolutePath().toString())
        putAttribute(filled, 'filename', file.fileName.toString())
    }

    void exportTo(FlowFile flowFile, OutputStream output) { read(flowFile).transferTo(output) }

    void exportTo(FlowFile flowFile, Path file, boolean appends) {
        Files.newOutputStream(file, StandardOpenOption.CREATE, appends ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)
            .withCloseable { OutputStream output -> exportTo(flowFile, output) }
    }

    FlowFile penalize(FlowFile flowFile) {
        latest(flowFile).$entry.isPenalized = true
        flowFile
    }

    void transfer(FlowFile flowFile, Relationship relationship) { latest(flowFile).$entry.route = relationship.name }

    void transfer(Collection<FlowFile> flowFiles, Relationship relationship) {
        for (FlowFile flowFile : flowFiles) transfer(flowFile, relationship)
    }

    void remove(FlowFile flowFile) { latest(flowFile).$entry.route = Entry.REMOVED }

    void remove(Collection<FlowFile> flowFiles) {
        for (FlowFile flowFile : flowFiles) remove(flowFile)
    }

    void adjustCounter(String name, long amount, boolean isImmediate) { Channel.note('count', [name, amount]) }

    StateMap getState(Scope scope) { new StateManager().getState(scope) }

    void setState(Map state, Scope scope) { new StateManager().setState(state, scope) }

    boolean replaceState(StateMap old, Map state, Scope scope) { new StateManager().replace(old, state, scope) }

    void clearState(Scope scope) { new StateManager().clear(scope) }

    /** There is no provenance repository, so its events are dropped. */
    Object getProvenanceReporter() { new Ignoring() }

    /** Hands what is transferred to the next processors. The flow's transaction commits later. */
    void commit() {
        if (isRolledBack) throw new IllegalStateException('The script rolled its session back.')
        for (Entry entry : entries) {
            if (entry.route == null) throw new IllegalStateException("The script neither transferred nor removed ${entry.current}.")
            if (entry.isBeingWritten) throw new IllegalStateException("The script did not close the output stream of ${entry.current}.")
        }
        for (Entry entry : entries) {
            if (!Entry.REMOVED.equals(entry.route)) batch.send(entry.current)
            entry.current = null
        }
        entries = []
        for (String file : consumedFiles) Channel.note('deleteOnCommit', [file])
        consumedFiles.clear()
    }

    void commitAsync() { commit() }

    void rollback(boolean penalizes = false) {
        isRolledBack = entries.any { Entry entry -> !entry.isChild }
        if (!isRolledBack) entries = []
        consumedFiles.clear()
    }

    /** Drops what the script made, and gives the inputs that it took, as they came. */
    List<FlowFile> revert() {
        List<Entry> taken = entries.findAll { Entry entry -> !entry.isChild }
        entries = []
        consumedFiles.clear()
        isRolledBack = false
        taken.collect { Entry entry -> input(entry.source) }
    }

    FlowFile withContent(FlowFile flowFile, Content content) {
        version(flowFile.$entry, latest(flowFile).$changes, content)
    }

    private FlowFile input(int number) {
        Entry entry = batch.entryFor(number)
        add(entry, NO_CHANGES, entry.original)
    }

    private FlowFile add(Entry entry, Map<String, String> changes, Content content) {
        entries.add(entry)
        version(entry, changes, content)
    }

    /** ExecuteGroovyScript's FlowFiles change in place. */
    private FlowFile version(Entry entry, Map<String, String> changes, Content content) {
        FlowFile flowFile = entry.current
        if (!isExtended) flowFile = new FlowFile()
        else if (flowFile == null) flowFile = new SessionFile(this)
        flowFile.@$entry = entry
        flowFile.@$changes = changes
        flowFile.@$content = content
        entry.current = flowFile
        flowFile
    }

    private static FlowFile latest(FlowFile flowFile) {
        FlowFile current = Objects.requireNonNull(flowFile, 'Expected a FlowFile, but got null.').$entry.current
        if (current == null) throw new IllegalStateException("$flowFile has left the session.")
        current
    }
}
