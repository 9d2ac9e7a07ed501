#!/bin/bash
# Redis and MongoDB, for test/servers/redis.ts and mongodb.ts.
source "$(dirname "$0")/../installing.sh"

from_conda redis redis-server
from_conda mongodb mongodb
