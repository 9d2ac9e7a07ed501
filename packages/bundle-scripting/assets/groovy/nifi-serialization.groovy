package org.apache.nifi.serialization

import org.apache.nifi.serialization.record.RecordField
import org.apache.nifi.serialization.record.RecordSchema

class SimpleRecordSchema implements RecordSchema {
    final List<RecordField> fields

    SimpleRecordSchema(List<RecordField> fields) { this.fields = fields }

    List<String> getFieldNames() { fields*.fieldName }
}
