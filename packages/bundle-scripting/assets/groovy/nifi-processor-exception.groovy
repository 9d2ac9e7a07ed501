package org.apache.nifi.processor.exception

@groovy.transform.InheritConstructors
class ProcessException extends RuntimeException {}
