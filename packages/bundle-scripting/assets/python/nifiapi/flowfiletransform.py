from nifiapi.processor import FlowFileResult, Processor


class FlowFileTransform(Processor):
    def transform(self, context, flowFile):
        """Gives a `FlowFileTransformResult`. If it raises, the FlowFile goes to `failure`."""
        raise NotImplementedError(f"{type(self).__name__} has no transform method.")


class FlowFileTransformResult(FlowFileResult):
    """Without `contents`, the FlowFile keeps its own."""
