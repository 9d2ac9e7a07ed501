package org.apache.nifi.controller

import headrace.Service
import headrace.Settings
import org.apache.nifi.components.*
import org.apache.nifi.logging.ComponentLog

interface ControllerService extends ConfigurableComponent {
    default void initialize(ControllerServiceInitializationContext context) {}
}

abstract class AbstractControllerService extends AbstractConfigurableComponent implements ControllerService {
    void initialize(ControllerServiceInitializationContext context) {
        initialization = context
        init(context)
    }

    protected void init(ControllerServiceInitializationContext context) {}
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
