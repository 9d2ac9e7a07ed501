#!/bin/bash
# MariaDB and MySQL, for test/servers/mariadb.ts and mysql.ts.
source "$(dirname "$0")/../installing.sh"
from_debian mariadb-server
from_conda mysql 'mysql-server=9'
