package org.apache.nifi.components.state

import headrace.Channel
import headrace.Settings

enum Scope { CLUSTER, LOCAL }

class StateMap {
    private final Map<String, String> values

    StateMap(Map<String, String> values) { this.values = values }

    String get(String key) { values.get(key) }

    Map<String, String> toMap() { new HashMap<>(values) }

    long getVersion() { values.isEmpty() ? -1 : 1 }

    Optional<String> getStateVersion() { Optional.ofNullable(values.isEmpty() ? null : '1') }
}

/** State commits with the flow's transaction. */
class StateManager {
    StateMap getState(Scope scope) { new StateMap(Channel.ask('getState', [scope.name()])) }

    void setState(Map state, Scope scope) { Channel.ask('setState', [scope.name(), Settings.textsOf(state)]) }

    boolean replace(StateMap old, Map state, Scope scope) {
        boolean isCurrent = old.toMap() == getState(scope).toMap()
        if (isCurrent) setState(state, scope)
        isCurrent
    }

    void clear(Scope scope) { setState([:], scope) }
}
