{{- $hasOneWriter := and .Values.persistence.enabled (ne .Values.persistence.accessMode "ReadWriteMany") }}
{{- if eq .Values.kind "Deployment" }}
{{- if and $hasOneWriter (or .Values.autoscaling.enabled (gt (int .Values.replicas) 1)) }}
{{- fail "Replicas share the volume that holds parked data. Set persistence.accessMode=ReadWriteMany." }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "headrace.metadata" . | nindent 2 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  {{- if or $hasOneWriter .Values.stateStore.secretName }}
  # A new pod could not get the volume or the state while an old one runs.
  strategy: { type: Recreate }
  {{- end }}
  selector:
    matchLabels: {{- include "headrace.labels" . | nindent 6 }}
  template: {{- include "headrace.pod" . | nindent 4 }}
{{- else if eq .Values.kind "Job" }}
apiVersion: batch/v1
kind: Job
metadata:
  # A Job cannot be changed, so each upgrade makes a new one.
  name: {{ printf "%s-%d" .Release.Name .Release.Revision | quote }}
  labels: {{- include "headrace.labels" . | nindent 4 }}
spec:
  template: {{- include "headrace.pod" . | nindent 4 }}
{{- else if eq .Values.kind "CronJob" }}
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "headrace.metadata" . | nindent 2 }}
spec:
  schedule: {{ .Values.schedule | quote }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template: {{- include "headrace.pod" . | nindent 8 }}
{{- else }}
{{- fail (printf "kind is %q, but must be Deployment, Job or CronJob." .Values.kind) }}
{{- end }}
