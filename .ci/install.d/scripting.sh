#!/bin/bash
# Python, Java, Groovy and a JDBC driver, for the tests of packages/bundle-scripting.
source "$(dirname "$0")/../installing.sh"
python3 -m pip --version >/dev/null 2>&1 || from_debian python3 python3-pip
need_java
from_maven groovy org.apache.groovy:groovy{,-json,-sql,-xml,-dateutil,-datetime,-nio,-templates}:5.0.5 \
  commons-io:commons-io:2.18.0 com.mysql:mysql-connector-j:8.4.0
