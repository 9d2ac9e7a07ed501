package org.apache.nifi.annotation.lifecycle

// As in NiFi, a script's methods are called by their names, `onEnabled` and `onDisabled`.
@interface OnEnabled {}

@interface OnDisabled {}
