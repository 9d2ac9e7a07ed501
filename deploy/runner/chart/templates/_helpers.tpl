{{- define "headrace.labels" -}}
app.kubernetes.io/name: headrace
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "headrace.metadata" -}}
name: {{ .Release.Name | quote }}
labels: {{- include "headrace.labels" . | nindent 2 }}
{{- end }}

{{- /* Kubernetes expands $(NAME) in arguments, and Helm would print a large number with an exponent. */}}
{{- define "headrace.pairs" -}}
{{- range $name, $value := .pairs }}
- {{ printf "%s=%s=%s" $.flag $name (kindIs "string" $value | ternary $value (toJson $value)) | replace "$" "$$" | toJson }}
{{- end }}
{{- end }}
