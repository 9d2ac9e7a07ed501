"""What the kinds of processor share."""


class Processor:
    # The host sets both before it makes an instance.
    identifier = logger = None

    def __init__(self, **kwargs):
        pass


class FlowFileResult:
    def __init__(self, relationship, attributes=None, contents=None):
        self.relationship, self.attributes = relationship, attributes
        self.contents = contents.encode() if isinstance(contents, str) else contents
