package org.apache.nifi.reporting

@groovy.transform.InheritConstructors
class InitializationException extends Exception {}
