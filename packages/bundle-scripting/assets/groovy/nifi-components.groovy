package org.apache.nifi.components

import groovy.transform.CompileStatic
import groovy.transform.EqualsAndHashCode
import headrace.Channel
import headrace.Entry
import headrace.Service
import java.util.concurrent.TimeUnit
import org.apache.nifi.flowfile.FlowFile
import org.apache.nifi.logging.ComponentLog
import org.apache.nifi.processor.DataUnit

/** The engine evaluates expressions. `constant` is what the value gives, if that is always the same. */
@CompileStatic
class PropertyValue {
    final String value
    private final String constant

    PropertyValue(String value, String constant) {
        this.value = value
        this.constant = constant
    }

    PropertyValue evaluateAttributeExpressions(Map attributes = [:]) { evaluated(attributes, null) }

    PropertyValue evaluateAttributeExpressions(FlowFile flowFile, Map extra) { evaluated(flowFile.getAttributes() + extra, flowFile.getSize()) }

    PropertyValue evaluateAttributeExpressions(FlowFile flowFile) {
        if (flowFile == null || !isExpressionLanguagePresent()) return evaluated([:], null)
        Entry entry = flowFile.$entry
        boolean isAsItCame = !entry.isChild && flowFile.$changes.isEmpty() && flowFile.$content.is(entry.original)
        String text = isAsItCame ? entry.batch.takeEvaluated(value, entry.source) : null
        text == null ? evaluated(flowFile.getAttributes(), flowFile.getSize()) : new PropertyValue(text, text)
    }

    private PropertyValue evaluated(Map attributes, Long size) {
        String text = isExpressionLanguagePresent() ? (String) Channel.ask('evaluate', [value, headrace.Settings.textsOf(attributes), size]) : constant
        new PropertyValue(text, text)
    }

    boolean isExpressionLanguagePresent() { value != null && constant == null }

    boolean isSet() { value != null }

    Integer asInteger() { value?.trim()?.toInteger() }

    Long asLong() { value?.trim()?.toLong() }

    Float asFloat() { value?.trim()?.toFloat() }

    Double asDouble() { value?.trim()?.toDouble() }

    Boolean asBoolean() { value == null ? null : Boolean.valueOf(value.trim()) }

    Long asTimePeriod(TimeUnit unit) {
        value == null ? null : unit.convert(Math.round(((Number) Channel.ask('duration', [value])).doubleValue() * 1e6d), TimeUnit.NANOSECONDS)
    }

    Double asDataSize(DataUnit unit) {
        value == null ? null : ((Number) Channel.ask('dataSize', [value])).doubleValue() / Math.pow(1024d, (double) unit.ordinal())
    }

    Object asControllerService(Class type = null) { value == null ? null : new Service(value) }

    String toString() { value }
}

class AllowableValue {
    final String value, displayName, description

    AllowableValue(String value, String displayName = value, String description = null) {
        this.value = value
        this.displayName = displayName
        this.description = description
    }

    String toString() { value }
}

@EqualsAndHashCode(includes = 'name')
class PropertyDescriptor {
    String name, displayName, description, defaultValue
    boolean dynamic

    static class Builder {
        private final PropertyDescriptor built = new PropertyDescriptor()

        Builder name(String name) { built.name = name; this }

        Builder defaultValue(Object value) { built.defaultValue = value?.toString(); this }

        // These only describe or validate, and have no effect.
        Builder displayName(Object... ignored) { this }
        Builder description(Object... ignored) { this }
        Builder required(Object... ignored) { this }
        Builder sensitive(Object... ignored) { this }
        Builder dynamic(Object... ignored) { this }
        Builder addValidator(Object... ignored) { this }
        Builder allowableValues(Object... ignored) { this }
        Builder expressionLanguageSupported(Object... ignored) { this }
        Builder dependsOn(Object... ignored) { this }
        Builder identifiesControllerService(Object... ignored) { this }

        PropertyDescriptor build() { built }
    }
}

interface ConfigurableComponent {
    default String getIdentifier() { null }

    default Collection<ValidationResult> validate(ValidationContext context) { null }

    default PropertyDescriptor getPropertyDescriptor(String name) { null }

    default List<PropertyDescriptor> getPropertyDescriptors() { null }

    default void onPropertyModified(PropertyDescriptor descriptor, String oldValue, String newValue) {}
}

abstract class AbstractConfigurableComponent implements ConfigurableComponent {
    protected Object initialization

    protected Collection<ValidationResult> customValidate(ValidationContext context) { [] }

    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) { null }

    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() { [] }

    List<PropertyDescriptor> getPropertyDescriptors() { getSupportedPropertyDescriptors() }

    String getIdentifier() { initialization.identifier }

    ComponentLog getLogger() { initialization.logger }
}

interface Validator {
    Validator VALID = null
}

interface ValidationContext {}

/** A script's validation is never called, but must compile. */
class ValidationResult {
    static class Builder {}
}
