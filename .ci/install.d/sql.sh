#!/bin/bash
# MariaDB, for test/servers/mariadb.ts.
source "$(dirname "$0")/../installing.sh"
from_debian mariadb-server
