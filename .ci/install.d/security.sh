#!/bin/bash
# Vault, moto (for Secrets Manager) and SeaweedFS (for S3), and Java, whose keytool makes key stores to read.
source "$(dirname "$0")/../installing.sh"

need_java
from_conda vault vault
from_conda seaweedfs seaweedfs
from_conda moto moto flask flask-cors
