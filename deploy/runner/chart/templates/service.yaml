{{- if .Values.ports }}
apiVersion: v1
kind: Service
metadata: {{- include "headrace.metadata" . | nindent 2 }}
spec:
  selector: {{- include "headrace.labels" . | nindent 4 }}
  ports:
    {{- range .Values.ports }}
    - { name: {{ quote .name }}, port: {{ .port }}, protocol: {{ .protocol | default "TCP" }} }
    {{- end }}
{{- end }}
