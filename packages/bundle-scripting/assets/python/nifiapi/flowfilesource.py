from nifiapi.processor import FlowFileResult, Processor


class FlowFileSource(Processor):
    def create(self, context):
        """Gives a `FlowFileSourceResult`, or None if there is nothing to bring in."""
        raise NotImplementedError(f"{type(self).__name__} has no create method.")


class FlowFileSourceResult(FlowFileResult):
    pass
