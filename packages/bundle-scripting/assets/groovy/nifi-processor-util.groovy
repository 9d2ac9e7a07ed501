package org.apache.nifi.processor.util

import org.apache.nifi.components.Validator

/** Scripts name these when they describe their properties. Those descriptions are not checked. */
class StandardValidators {
    static Object $static_propertyMissing(String name) { Validator.VALID }

    static Object $static_methodMissing(String name, Object args) { Validator.VALID }
}
