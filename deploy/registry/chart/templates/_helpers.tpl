{{- define "registry.name" -}}
{{ ternary .Release.Name (printf "%s-registry" .Release.Name) (contains "registry" .Release.Name) | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "registry.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}
