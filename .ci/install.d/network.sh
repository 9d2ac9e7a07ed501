#!/bin/bash
# OpenSSH and vsftpd, for test/servers/file-servers.ts.
source "$(dirname "$0")/../installing.sh"
from_debian openssh-server libnss-wrapper vsftpd
