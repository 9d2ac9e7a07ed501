#!/bin/bash
# Helm, and an API server to install the charts into.
source "$(dirname "$0")/../installing.sh"
from_conda helm kubernetes-helm
from_conda kubernetes kubernetes-server etcd
