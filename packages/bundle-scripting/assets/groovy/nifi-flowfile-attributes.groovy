package org.apache.nifi.flowfile.attributes

enum CoreAttributes {
    PATH, ABSOLUTE_PATH, FILENAME, UUID, MIME_TYPE, PRIORITY, DISCARD_REASON, ALTERNATE_IDENTIFIER

    String key() { name().toLowerCase(Locale.ROOT).replace('_', '.') }
}
