"""Runs the processors of `nifiapi`. Each function at the end serves the request of its name."""

from nifiapi.properties import ProcessContext

from . import errors, loading
from .services import Logger
from .session import Session

_KINDS = ("FlowFileTransform", "RecordTransform", "FlowFileSource")


def _optional(instance, method, *args):
    return getattr(instance, method)(*args) if hasattr(instance, method) else None


def _kind_of(instance):
    names = [base.__name__ for base in type(instance).__mro__]
    names += [name.rpartition(".")[2] for name in getattr(getattr(instance, "Java", None), "implements", [])]
    return next(kind for kind in _KINDS if kind in names)


class _Processor:
    def __init__(self, request):
        self.instance = loading.instantiate(request, Logger(request.get("logLevels", [])))
        self._keeps_original = request.get("keepsOriginal")
        self._run_once = self._create if _kind_of(self.instance) == "FlowFileSource" else self._transform
        descriptors = {each.name: each for each in _optional(self.instance, "getPropertyDescriptors") or []}
        for name, value, _ in request["properties"]:
            if name not in descriptors:
                descriptors[name] = self.instance.getDynamicPropertyDescriptor(name)
                if descriptors[name] is None:
                    raise ValueError(f'The processor has no property "{name}".')
                descriptors[name].dynamic = True
            if value != descriptors[name].defaultValue:
                _optional(self.instance, "onPropertyModified", descriptors[name], None, value)
        self.context = self.instance.process_context = ProcessContext(request, descriptors)

    def problems(self):
        results = _optional(self.instance, "customValidate", self.context) or []
        return [f"{result.subject}: {result.explanation}".lstrip(": ") for result in results if not result.valid]

    def run(self, files, data):
        return Session(files, data)._run_all(self._run_once)

    def records(self, request, data):
        from .records import transform_records

        return transform_records(self.instance, self.context, request, data)

    def stop(self):
        _optional(self.instance, "onStopped", self.context)

    def _transform(self, session):
        flow_file = session.get()
        try:
            result = self.instance.transform(self.context, flow_file)
            if result is None:
                raise TypeError("transform returned None, not a FlowFileTransformResult.")
        except Exception as error:
            flow_file._entry.error = errors.describe(error)
            return session.transfer(flow_file, "failure")
        has_failed = result.relationship == "failure"
        if self._keeps_original and not has_failed:
            session.transfer(session.clone(flow_file), "original")
        self._send(session, flow_file, result, None if has_failed else result.contents)

    def _create(self, session):
        result = self.instance.create(self.context)
        if result is not None:
            self._send(session, session.create(), result, result.contents)

    @staticmethod
    def _send(session, flow_file, result, contents):
        if result.attributes:
            session.putAllAttributes(flow_file, result.attributes)
        if contents is not None:
            session.write(flow_file, contents)
        session.transfer(flow_file, result.relationship)


def _describe_property(descriptor):
    resource = descriptor.resourceDefinition
    return {
        "name": descriptor.name,
        "displayName": descriptor.displayName,
        "description": str(descriptor.description).strip(),
        "required": bool(descriptor.required),
        "sensitive": bool(descriptor.sensitive),
        "default": descriptor.defaultValue,
        "allowed": descriptor.allowableValues and [str(value) for value in descriptor.allowableValues],
        "scope": descriptor.expressionLanguageScope.name,
        "validators": [validator.name for validator in descriptor.validators],
        "resource": resource and {kind: bool(getattr(resource, f"allow_{kind}")) for kind in ("multiple", "file", "directory", "url", "text")},
        "dependencies": [(each.property_descriptor.name, each.dependent_values) for each in descriptor.dependencies or []],
    }


def requirements(request):
    return None, loading.declared_requirements(request)


def describe(request):
    instance = loading.instantiate(request, Logger([]))
    relationships = _optional(instance, "getRelationships")
    return None, {
        "kind": _kind_of(instance),
        "summary": str(getattr(getattr(instance, "ProcessorDetails", None), "description", "")).strip(),
        "properties": [_describe_property(each) for each in _optional(instance, "getPropertyDescriptors") or []],
        "relationships": [{"name": "success"}]
        if relationships is None
        else [{"name": each.name, "isOptional": each.auto_terminated} for each in relationships],
        "hasDynamicProperties": hasattr(instance, "getDynamicPropertyDescriptor"),
        "validates": hasattr(instance, "customValidate"),
    }


def validate(request):
    return None, _Processor(request).problems()


def processor(request):
    started = _Processor(request)
    problems = started.problems()
    if problems:
        raise ValueError(" ".join(problems))
    _optional(started.instance, "onScheduled", started.context)
    return started, None
