package org.apache.nifi.flowfile

import groovy.transform.CompileStatic
import headrace.Content
import headrace.Entry

/** One version of a FlowFile. The names of its fields keep them apart from attributes, which scripts read as properties. */
@CompileStatic
class FlowFile {
    public Entry $entry
    public Map<String, String> $changes
    public Content $content

    String getAttribute(String name) {
        if ($changes.containsKey(name)) return $changes.get(name)
        if (!$entry.isChild || !('uuid'.equals(name) || 'filename'.equals(name) && $entry.source < 0)) return $entry.base.get(name)
        if ($entry.uuid == null) $entry.uuid = UUID.randomUUID().toString()
        $entry.uuid
    }

    Map<String, String> getAttributes() {
        Map<String, String> all = new LinkedHashMap<String, String>($entry.base)
        all.putAll($changes)
        all.put('filename', getAttribute('filename'))
        all.put('uuid', getAttribute('uuid'))
        all.values().removeAll(Collections.singleton(null))
        all
    }

    long getId() { $entry.id }

    long getSize() { $content.size }

    long getEntryDate() { $entry.enteredAt }

    long getLineageStartDate() { $entry.enteredAt }

    Long getLastQueueDate() { $entry.enteredAt }

    boolean isPenalized() { $entry.isPenalized }

    String toString() { "FlowFile[filename=${getAttribute('filename')}]" }
}
