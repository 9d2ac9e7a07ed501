apiVersion: v1
kind: Service
metadata:
  name: {{ include "registry.name" . }}
  labels: {{- include "registry.labels" . | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "registry.labels" . | nindent 4 }}
  ports:
    - name: {{ if .Values.tls.secretName }}https{{ else }}http{{ end }}
      port: {{ .Values.service.port }}
      targetPort: api
