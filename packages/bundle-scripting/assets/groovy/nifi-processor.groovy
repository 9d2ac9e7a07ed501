package org.apache.nifi.processor

import groovy.transform.CompileStatic
import groovy.transform.EqualsAndHashCode
import headrace.Channel
import headrace.Settings
import org.apache.nifi.components.state.StateManager
import org.apache.nifi.flowfile.FlowFile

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
}

interface FlowFileFilter {
    enum FlowFileFilterResult { ACCEPT_AND_CONTINUE, ACCEPT_AND_TERMINATE, REJECT_AND_CONTINUE, REJECT_AND_TERMINATE }

    FlowFileFilterResult filter(FlowFile flowFile)
}

enum DataUnit { B, KB, MB, GB, TB }

@CompileStatic
class ProcessContext extends Settings {
    ProcessContext(Map request) { super(request) }

    StateManager getStateManager() { new StateManager() }

    int getMaxConcurrentTasks() { 1 }

    boolean hasIncomingConnection() { request.get('hasInput') }

    void 'yield'() { Channel.note('rest', []) }
}
