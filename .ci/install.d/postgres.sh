#!/bin/bash
# PostgreSQL, for test/servers/postgres.ts.
source "$(dirname "$0")/../installing.sh"
from_debian postgresql
