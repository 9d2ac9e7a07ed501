from dataclasses import dataclass
from typing import Optional

from nifiapi.processor import Processor


class RecordTransform(Processor):
    def transform(self, context, record, schema, attributemap):
        """Gives a `RecordTransformResult` for one record, which is a dict."""
        raise NotImplementedError(f"{type(self).__name__} has no transform method.")


@dataclass
class RecordTransformResult:
    """No `record` drops it, and no `schema` has one inferred. Each `partition` gets a FlowFile, with those attributes."""

    record: Optional[dict] = None
    schema: object = None
    relationship: str = "success"
    partition: Optional[dict] = None
