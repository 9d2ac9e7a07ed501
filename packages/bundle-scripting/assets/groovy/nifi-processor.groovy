package org.apache.nifi.processor

import groovy.transform.CompileStatic
import groovy.transform.EqualsAndHashCode
import headrace.Channel
import headrace.Settings
import org.apache.nifi.components.AbstractConfigurableComponent
import org.apache.nifi.components.ConfigurableComponent
import org.apache.nifi.components.state.StateManager
import org.apache.nifi.flowfile.FlowFile
import org.apache.nifi.logging.ComponentLog

@EqualsAndHashCode
class Relationship {
    final String name

    Relationship(String name) { this.name = name }

    /** `REL_SUCCESS << flowFile`, in ExecuteGroovyScript. */
    Relationship leftShift(Object flowFiles) {
        for (flowFile in flowFiles instanceof Collection ? flowFiles : [flowFiles]) flowFile.transfer(this)
        this
    }

    String toString() { name }

    static class Builder {
        private String given

        Builder name(String name) { given = name; this }

        Builder description(String ignored) { this }

        Builder autoTerminateDefault(boolean ignored) { this }

        Relationship build() { new Relationship(given) }
    }
}

interface ProcessSessionFactory { ProcessSession createSession() }

interface ProcessorInitializationContext {
    String getIdentifier()

    ComponentLog getLogger()
}

interface Processor extends ConfigurableComponent {
    default void initialize(ProcessorInitializationContext context) {}

    Set<Relationship> getRelationships()

    void onTrigger(ProcessContext context, ProcessSessionFactory sessions)
}

abstract class AbstractProcessor extends AbstractConfigurableComponent implements Processor {
    void initialize(ProcessorInitializationContext context) {
        initialization = context
        init(context)
    }

    protected void init(ProcessorInitializationContext context) {}

    Set<Relationship> getRelationships() { Collections.emptySet() }

    void onTrigger(ProcessContext context, ProcessSessionFactory sessions) { onTrigger(context, sessions.createSession()) }

    abstract void onTrigger(ProcessContext context, ProcessSession session)
}

interface FlowFileFilter {
    enum FlowFileFilterResult { ACCEPT_AND_CONTINUE, ACCEPT_AND_TERMINATE, REJECT_AND_CONTINUE, REJECT_AND_TERMINATE }

    FlowFileFilterResult filter(FlowFile flowFile)
}

enum DataUnit { B, KB, MB, GB, TB }

@CompileStatic
class ProcessContext extends Settings implements ProcessorInitializationContext {
    ProcessContext(Map request) { super(request) }

    StateManager getStateManager() { new StateManager() }

    int getMaxConcurrentTasks() { 1 }

    boolean hasIncomingConnection() { request.get('hasInput') }

    void 'yield'() { Channel.note('rest', []) }
}
