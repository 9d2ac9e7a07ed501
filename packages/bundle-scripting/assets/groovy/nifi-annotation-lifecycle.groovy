package org.apache.nifi.annotation.lifecycle

// As in NiFi, a script's methods are called by their names, such as `onEnabled`.
@interface OnEnabled {}

@interface OnDisabled {}

@interface OnScheduled {}

@interface OnUnscheduled {}

@interface OnStopped {}
