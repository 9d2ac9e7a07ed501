#!/bin/bash
# The newest Node that the tests run on.
source "$(dirname "$0")/../installing.sh"
from_conda node24 nodejs=24
