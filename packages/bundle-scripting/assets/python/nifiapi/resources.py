"""The values of properties that have a `ResourceDefinition`."""

import io
import os
import pathlib

from headrace_host.session import JavaList


class File(str):
    """A path, with the commonest methods of `java.io.File`."""

    getPath = getAbsolutePath = toString = str.__str__

    def getName(self):
        return os.path.basename(self)

    def exists(self):
        return os.path.exists(self)

    def isFile(self):
        return os.path.isfile(self)

    def isDirectory(self):
        return os.path.isdir(self)


class _Stream(io.BufferedReader):
    def readAllBytes(self):
        return self.read()


class ResourceReference:
    def __init__(self, kind, location):
        self._kind, self._location = kind, location
        self._is_path = kind in ("file", "directory")

    def getResourceType(self):
        return self._kind.upper()

    def getLocation(self):
        return None if self._kind == "text" else self._location

    def asFile(self):
        return File(self._location) if self._is_path else None

    def asURL(self):
        return pathlib.Path(self._location).as_uri() if self._is_path else self.getLocation()

    def isAccessible(self):
        return not self._is_path or os.access(self._location, os.R_OK)

    def read(self):
        """A binary file, which also has `readAllBytes`."""
        if self._kind == "url":
            from urllib.request import urlopen

            return _Stream(urlopen(self._location, timeout=30))
        return _Stream(io.FileIO(self._location) if self._is_path else io.BytesIO(self._location.encode()))

    def __str__(self):
        return self._location


class ResourceReferences(JavaList):
    getCount = JavaList.size

    def asList(self):
        return JavaList(self)

    def asLocations(self):
        return JavaList(filter(None, (each.getLocation() for each in self)))

    def asURLs(self):
        return JavaList(filter(None, (each.asURL() for each in self)))

    def flatten(self):
        """Each directory is replaced by the files in it."""
        return self._flattened("*")

    def flattenRecursively(self):
        return self._flattened("**/*")

    def _flattened(self, pattern):
        flat = ResourceReferences()
        for each in self:
            if each._kind != "directory":
                flat.append(each)
                continue
            paths = sorted(pathlib.Path(each._location).glob(pattern))
            flat.extend(ResourceReference("file", str(path)) for path in paths if path.is_file())
        return flat
