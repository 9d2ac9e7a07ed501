{{- if eq (empty .Values.flow.definition) (empty .Values.flow.url) }}
{{- fail "Give either flow.definition (--set-file flow.definition=FILE) or flow.url." }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ printf "%s-flow" .Release.Name | quote }}
  labels: {{- include "headrace.labels" . | nindent 4 }}
data:
  {{ quote .Values.flow.fileName }}: {{ kindIs "string" .Values.flow.definition | ternary .Values.flow.definition (toYaml .Values.flow.definition) | toJson }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "headrace.metadata" . | nindent 2 }}
data:
  configuration.yaml: {{ .Values.streaming.pipeline.configuration | default dict | toYaml | toJson }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "headrace.metadata" . | nindent 2 }}
data:
  configurationSecure.yaml: {{ .Values.streaming.pipeline.configurationSecure | default dict | toYaml | b64enc }}
