package org.apache.nifi.controller

import headrace.Service
import headrace.Settings
import org.apache.nifi.components.*
import org.apache.nifi.logging.ComponentLog

interface ControllerService {
    default void initialize(ControllerServiceInitializationContext context) {}

    default String getIdentifier() { null }

    default Collection<ValidationResult> validate(ValidationContext context) { null }

    default PropertyDescriptor getPropertyDescriptor(String name) { null }

    default List<PropertyDescriptor> getPropertyDescriptors() { null }

    default void onPropertyModified(PropertyDescriptor descriptor, String oldValue, String newValue) {}
}

abstract class AbstractControllerService implements ControllerService {
    private ControllerServiceInitializationContext initialization

    void initialize(ControllerServiceInitializationContext context) {
        initialization = context
        init(context)
    }

    protected void init(ControllerServiceInitializationContext context) {}

    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() { [] }

    List<PropertyDescriptor> getPropertyDescriptors() { getSupportedPropertyDescriptors() }

    String getIdentifier() { initialization.identifier }

    ComponentLog getLogger() { initialization.logger }
}

interface ControllerServiceInitializationContext {
    String getIdentifier()

    ComponentLog getLogger()
}

class ConfigurationContext extends Settings implements ControllerServiceInitializationContext {
    ConfigurationContext(Map request) { super(request) }
}

class ControllerServiceLookup {
    private final Map<String, String> names

    ControllerServiceLookup(Map<String, String> names) { this.names = names }

    Set<String> getControllerServiceIdentifiers(Class type) { names.keySet() }

    String getControllerServiceName(String id) { names.get(id) }

    Service getControllerService(String id) { names.containsKey(id) ? new Service(id) : null }

    boolean isControllerServiceEnabled(Object service) { true }
}
