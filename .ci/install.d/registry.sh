#!/bin/bash
# The clients that the registry's integration tests drive it with: Chromium, Helm, nipyapi, Maven and NiFi's Java client.
source "$(dirname "$0")/../installing.sh"

from_debian chromium
from_conda helm kubernetes-helm
[ -d "$tools/nipyapi/nipyapi" ] || python3 -m pip install -q --target "$tools/nipyapi" nipyapi==1.5.0

need_java
for version in 1.28.1 2.3.0; do
  from_maven "nifi-registry-client-$version" "org.apache.nifi.registry:nifi-registry-client:$version"
done

if [ ! -d "$tools/maven-plugins" ]; then
  (cd "$tools" && mvn -q -B -Dmaven.repo.local="$tools/maven-plugins.partial" \
    org.apache.maven.plugins:maven-deploy-plugin:3.1.1:help org.apache.maven.plugins:maven-dependency-plugin:3.6.1:help)
  mv "$tools/maven-plugins.partial" "$tools/maven-plugins"
fi
