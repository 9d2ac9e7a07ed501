package org.apache.nifi.expression

enum ExpressionLanguageScope { NONE, ENVIRONMENT, VARIABLE_REGISTRY, FLOWFILE_ATTRIBUTES }
