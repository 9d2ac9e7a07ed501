#!/bin/bash
# OpenSSH, for test/servers/openssh.ts.
source "$(dirname "$0")/../installing.sh"
from_debian openssh-server
