"""Declaring properties and reading their values. The engine validates them and evaluates expressions."""

from dataclasses import dataclass
from enum import Enum

from headrace_host import channel
from headrace_host.services import Service
from headrace_host.session import FlowFile, JavaList, JavaMap
from nifiapi.componentstate import StateManager
from nifiapi.resources import ResourceReference, ResourceReferences

ExpressionLanguageScope = Enum("ExpressionLanguageScope", "NONE ENVIRONMENT FLOWFILE_ATTRIBUTES")

StandardValidators = Enum(
    "StandardValidators",
    """ALWAYS_VALID BOOLEAN_VALIDATOR DATA_SIZE_VALIDATOR FILE_EXISTS_VALIDATOR HOSTNAME_PORT_LIST_VALIDATOR
    INTEGER_VALIDATOR LONG_VALIDATOR NON_EMPTY_EL_VALIDATOR NON_EMPTY_VALIDATOR NON_NEGATIVE_INTEGER_VALIDATOR
    NUMBER_VALIDATOR PORT_VALIDATOR POSITIVE_INTEGER_VALIDATOR POSITIVE_LONG_VALIDATOR REGULAR_EXPRESSION_VALIDATOR
    REGULAR_EXPRESSION_WITH_EL_VALIDATOR TIME_PERIOD_VALIDATOR URI_VALIDATOR URL_VALIDATOR""",
)

# In nanoseconds, and in bytes.
TimeUnit = Enum(
    "TimeUnit",
    dict(NANOSECONDS=1, MICROSECONDS=10**3, MILLISECONDS=10**6, SECONDS=10**9, MINUTES=60 * 10**9, HOURS=3600 * 10**9, DAYS=86400 * 10**9),
)
DataUnit = Enum("DataUnit", {name: 1024**power for power, name in enumerate(("B", "KB", "MB", "GB", "TB"))})


@dataclass
class ResourceDefinition:
    allow_multiple: bool = False
    allow_file: bool = True
    allow_url: bool = False
    allow_directory: bool = False
    allow_text: bool = False


@dataclass
class ValidationResult:
    subject: str = ""
    explanation: str = ""
    valid: bool = False
    input: object = None


class PropertyDependency:
    """The property applies only while the other has one of these values, or any value if none is listed."""

    def __init__(self, property_descriptor, *dependent_values):
        self.property_descriptor, self.dependent_values = property_descriptor, dependent_values


class PropertyDescriptor:
    def __init__(
        self,
        name,
        description="",
        required=False,
        sensitive=False,
        display_name=None,
        default_value=None,
        allowable_values=None,
        dependencies=None,
        expression_language_scope=ExpressionLanguageScope.NONE,
        dynamic=False,
        validators=None,
        resource_definition=None,
        controller_service_definition=None,
    ):
        self.name, self.displayName, self.description = name, display_name, description
        self.required, self.sensitive, self.dynamic = required, sensitive, dynamic
        self.defaultValue = default_value if default_value is None else str(default_value)
        self.allowableValues, self.validators, self.dependencies = allowable_values, validators or [], dependencies
        self.expressionLanguageScope = expression_language_scope
        self.resourceDefinition, self.controllerServiceDefinition = resource_definition, controller_service_definition

    def getName(self):
        return self.name

    def isDynamic(self):
        return self.dynamic


class PythonPropertyValue:
    """`constant` is what the value evaluates to, if that is always the same."""

    def __init__(self, name, value, constant):
        self.value = value
        self._name, self._constant = name, constant
        self._resources = None

    def _converted(self, convert):
        return None if self.value is None else convert(self.value)

    def getValue(self):
        return self.value

    def isSet(self):
        return self.value is not None

    def isExpressionLanguagePresent(self):
        return self.value is not None and self._constant is None

    def evaluateAttributeExpressions(self, attributeMap=None):
        if self._constant == self.value:
            return self
        text = self._constant
        is_flow_file = isinstance(attributeMap, FlowFile)
        if text is None and is_flow_file:
            text = attributeMap._evaluate(self.value)
        if text is None:
            attributes = attributeMap.getAttributes() if hasattr(attributeMap, "getAttributes") else attributeMap or {}
            texts = {name: str(value) for name, value in attributes.items()}
            text = channel.call("evaluate", self.value, texts, attributeMap.getSize() if is_flow_file else None)
        return PythonPropertyValue(self._name, text, text)

    def asInteger(self):
        return self._converted(int)

    def asFloat(self):
        return self._converted(float)

    asLong, asDouble = asInteger, asFloat

    def asBoolean(self):
        return self._converted(lambda text: text.strip().lower() == "true")

    def asTimePeriod(self, time_unit):
        return self._converted(lambda text: round(channel.call("duration", text) * 10**6) // time_unit.value)

    def asDataSize(self, data_unit):
        return self._converted(lambda text: channel.call("dataSize", text) / data_unit.value)

    def asControllerService(self, *interface):
        return self._converted(Service)

    def asResources(self):
        if self._resources is None:
            self._resources = channel.call("resources", self._name, self.value) if self.value else []
        return ResourceReferences(ResourceReference(each["kind"], each["location"]) for each in self._resources)

    def asResource(self):
        resources = self.asResources()
        if len(resources) > 1:
            raise ValueError(f'"{self._name}" names several resources: use asResources().')
        return resources[0] if resources else None

    def __str__(self):
        return str(self.value)


class _ServiceLookup:
    def __init__(self, names):
        self.getControllerServiceIdentifiers = lambda *interface: JavaList(names)
        self.getControllerServiceName = names.get
        self.getControllerService = Service


class ProcessContext:
    def __init__(self, settings, descriptors=None):
        self.name = settings.get("name")
        self.stateManager = StateManager()
        self.controllerServiceLookup = _ServiceLookup(dict(settings.get("services", [])))
        self._values = {name: PythonPropertyValue(name, *texts) for name, *texts in settings["properties"]}
        self._descriptors = descriptors or {name: PropertyDescriptor(name, dynamic=True) for name in self._values}

    def getName(self):
        return self.name

    def getProperty(self, descriptor):
        name = getattr(descriptor, "name", descriptor)
        return self._values.get(name) or PythonPropertyValue(name, None, None)

    def getProperties(self):
        return JavaMap((descriptor, self.getProperty(name).value) for name, descriptor in self._descriptors.items())

    def getAllProperties(self):
        return JavaMap((name, each.value) for name, each in self._values.items())

    def newPropertyValue(self, value):
        return PythonPropertyValue(None, value, None)

    def getStateManager(self):
        return self.stateManager

    def getControllerServiceLookup(self):
        return self.controllerServiceLookup

    def yield_resources(self):
        channel.note("rest")


PropertyContext = ValidationContext = ProcessContext
PropertyValue = PythonPropertyValue
