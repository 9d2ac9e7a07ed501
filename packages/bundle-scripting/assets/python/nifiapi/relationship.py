from dataclasses import dataclass


@dataclass(frozen=True)
class Relationship:
    name: str
    description: str = ""
    auto_terminated: bool = False

    def getName(self):
        return self.name
