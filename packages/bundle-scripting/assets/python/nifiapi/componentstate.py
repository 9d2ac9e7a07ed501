"""State that survives restarts. It commits with the flow's transaction."""

from enum import Enum

from headrace_host import channel
from headrace_host.session import JavaMap

Scope = Enum("Scope", "CLUSTER LOCAL")


class StateException(Exception):
    pass


class StateMap:
    def __init__(self, values):
        self.get = values.get
        self.toMap = lambda: JavaMap(values)
        self.version = 1 if values else -1

    def getVersion(self):
        return self.version

    getStateVersion = getVersion


class StateManager:
    def getState(self, scope):
        return StateMap(channel.call("getState", scope.name))

    def setState(self, state, scope):
        channel.call("setState", scope.name, {str(key): str(value) for key, value in state.items()})

    def replace(self, old_state, new_values, scope):
        is_current = old_state.toMap() == self.getState(scope).toMap()
        if is_current:
            self.setState(new_values, scope)
        return is_current

    def clear(self, scope):
        self.setState({}, scope)
