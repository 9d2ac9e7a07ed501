#!/bin/bash
# The clients that the registry's integration tests drive it with: Chromium, Helm, nipyapi, Maven and NiFi's Java client.
set -euo pipefail
tools="${HEADRACE_TOOLS:-$HOME/.cache/headrace-tools}"
mkdir -p "$tools"

if ! command -v chromium >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium
fi

[ -x "$tools/helm/bin/helm" ] || micromamba create -y -q -p "$tools/helm" -c conda-forge kubernetes-helm

if [ ! -d "$tools/nipyapi/nipyapi" ]; then
  python3 -m pip install -q --target "$tools/nipyapi" nipyapi==1.5.0
fi

for version in 1.28.1 2.3.0; do
  folder="$tools/nifi-registry-client-$version"
  [ -d "$folder/lib" ] && continue
  mkdir -p "$folder"
  cat >"$folder/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId><artifactId>client</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.nifi.registry</groupId><artifactId>nifi-registry-client</artifactId><version>$version</version>
    </dependency>
  </dependencies>
</project>
POM
  mvn -q -B -f "$folder/pom.xml" dependency:copy-dependencies -DoutputDirectory=partial
  mv "$folder/partial" "$folder/lib"
done

# NiFi 2's classes need Java 21 or later.
if [ ! -x "$tools/java/bin/java" ]; then
  jdk=$(find /usr/lib/jvm -maxdepth 1 -type d -name '*-2[1-9]-*' | sort | tail -1)
  if [ -n "$jdk" ]; then ln -sfn "$jdk" "$tools/java"; else micromamba create -y -q -p "$tools/java" -c conda-forge 'openjdk>=21'; fi
fi

if [ ! -d "$tools/maven-plugins" ]; then
  (cd "$tools" && mvn -q -B -Dmaven.repo.local="$tools/maven-plugins.partial" \
    org.apache.maven.plugins:maven-deploy-plugin:3.1.1:help org.apache.maven.plugins:maven-dependency-plugin:3.6.1:help)
  mv "$tools/maven-plugins.partial" "$tools/maven-plugins"
fi
