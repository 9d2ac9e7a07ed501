package org.apache.nifi.serialization.record

// Enough for lookups to take and give records. The engine types each field by its value.

enum RecordFieldType {
    BOOLEAN, BYTE, SHORT, INT, LONG, BIGINT, FLOAT, DOUBLE, DECIMAL, TIMESTAMP, DATE, TIME, UUID, CHAR, ENUM, STRING, RECORD, CHOICE, ARRAY, MAP

    DataType getDataType() { new DataType(fieldType: this) }

    DataType getRecordDataType(RecordSchema schema) { dataType }

    DataType getArrayDataType(DataType element) { dataType }

    DataType getMapDataType(DataType value) { dataType }
}

class DataType {
    RecordFieldType fieldType
}

class RecordField {
    final String fieldName
    final DataType dataType

    RecordField(String fieldName, DataType dataType, boolean isNullable = true) {
        this.fieldName = fieldName
        this.dataType = dataType
    }
}

interface RecordSchema {
    List<String> getFieldNames()
}

interface Record {
    Map<String, Object> toMap()
}

class MapRecord implements Record {
    final RecordSchema schema
    private final Map<String, Object> values

    MapRecord(RecordSchema schema, Map<String, Object> values) {
        this.schema = schema
        this.values = new LinkedHashMap<>(values)
    }

    Object getValue(String name) { values.get(name) }

    String getAsString(String name) { values.get(name)?.toString() }

    void setValue(String name, Object value) { values.put(name, value) }

    Map<String, Object> toMap() { schema ? schema.fieldNames.collectEntries { [it, values.get(it)] } : values }
}
