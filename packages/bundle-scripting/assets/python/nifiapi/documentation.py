"""Decorators that feed NiFi's documentation pages. Here they have no effect."""


def use_case(*args, **kwargs):
    return lambda processor: processor


multi_processor_use_case = use_case


def ProcessorConfiguration(processor_type, configuration):
    return processor_type, configuration
