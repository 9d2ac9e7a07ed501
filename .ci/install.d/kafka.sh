#!/bin/bash
# Kafka, for test/servers/kafka.ts.
source "$(dirname "$0")/../installing.sh"
need_java
from_maven kafka org.apache.kafka:kafka_2.13:4.4.0 org.slf4j:slf4j-simple:1.7.36
