# What the scripts of install.d share. Each function does nothing when its program is already there.
set -euo pipefail
tools="${HEADRACE_TOOLS:-$HOME/.cache/headrace-tools}"
mkdir -p "$tools"

# from_debian PACKAGE...   Installs without starting any service; the tests start their own.
from_debian() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  (
    flock 9
    [ -e "$tools/apt.updated" ] || { apt-get update -qq && touch "$tools/apt.updated"; }
    RUNLEVEL=1 DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
  ) 9>"$tools/apt.lock"
}

# from_conda FOLDER PACKAGE...   Programs land in $tools/FOLDER/bin.
from_conda() {
  local folder="$tools/$1"
  [ -e "$folder/.installed" ] && return
  flock "$tools/conda.lock" micromamba create -y -q -p "$folder" -c conda-forge "${@:2}" >/dev/null
  touch "$folder/.installed"
}

# from_maven FOLDER GROUP:ARTIFACT:VERSION...   The jars and their dependencies land in $tools/FOLDER/lib.
from_maven() {
  local folder="$tools/$1" dependencies='' group artifact version
  [ -d "$folder/lib" ] && return
  mkdir -p "$folder"
  for coordinates in "${@:2}"; do
    IFS=: read -r group artifact version <<<"$coordinates"
    dependencies+="<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId><version>$version</version></dependency>"
  done
  cat >"$folder/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId><artifactId>jars</artifactId><version>1</version>
  <dependencies>$dependencies</dependencies>
</project>
POM
  flock "$tools/maven.lock" mvn -q -B -f "$folder/pom.xml" dependency:copy-dependencies -DoutputDirectory=partial
  mv "$folder/partial" "$folder/lib"
}

# Java 21 or later, as $tools/java/bin/java.
need_java() {
  [ -x "$tools/java/bin/java" ] && return
  local jdk
  jdk=$(find /usr/lib/jvm -maxdepth 1 -type d -name '*-2[1-9]-*' 2>/dev/null | sort | tail -1)
  if [ -n "$jdk" ]; then ln -sfn "$jdk" "$tools/java"; else from_conda java 'openjdk>=21'; fi
}
