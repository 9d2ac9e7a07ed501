package org.apache.nifi.annotation.documentation

// These feed NiFi's documentation pages. Here they have no effect.
@interface Tags { String[] value() }

@interface CapabilityDescription { String value() }
