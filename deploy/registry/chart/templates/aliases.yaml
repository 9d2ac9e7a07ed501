apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "registry.name" . }}
  labels: {{- include "registry.labels" . | nindent 4 }}
data:
  registry-aliases.xml: |
    <aliases>
    {{- range $internal, $external := .Values.aliases }}
      <alias><internal>{{ html $internal }}</internal><external>{{ html $external }}</external></alias>
    {{- end }}
    </aliases>
