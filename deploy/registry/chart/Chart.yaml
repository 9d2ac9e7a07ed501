apiVersion: v2
name: headrace-registry
description: A flow registry that speaks NiFi Registry's API.
type: application
version: 0.1.0
