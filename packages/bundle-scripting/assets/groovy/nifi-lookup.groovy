package org.apache.nifi.lookup

import org.apache.nifi.serialization.record.Record

interface LookupService<T> extends org.apache.nifi.controller.ControllerService {
    Optional<T> lookup(Map<String, Object> coordinates)

    default Optional<T> lookup(Map<String, Object> coordinates, Map<String, String> attributes) { lookup(coordinates) }

    default Set<String> getRequiredKeys() { Collections.emptySet() }

    default Class<?> getValueType() { Object }
}

interface StringLookupService extends LookupService<String> {}

interface RecordLookupService extends LookupService<Record> {}

@groovy.transform.InheritConstructors
class LookupFailureException extends Exception {}
