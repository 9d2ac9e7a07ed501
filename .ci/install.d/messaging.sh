#!/bin/bash
# ActiveMQ, Artemis, RabbitMQ and Mosquitto, for their starters in test/servers.
source "$(dirname "$0")/../installing.sh"
need_java
from_maven activemq org.apache.activemq:activemq-{broker,amqp,kahadb-store}:6.1.7 org.slf4j:slf4j-simple:2.0.17
from_maven artemis org.apache.activemq:artemis-{server,amqp-protocol}:2.44.0 org.slf4j:slf4j-simple:2.0.17
from_debian mosquitto rabbitmq-server
