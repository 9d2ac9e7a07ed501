{{- define "headrace.pod" -}}
{{- $isContinuous := eq .Values.kind "Deployment" -}}
metadata:
  labels: {{- include "headrace.labels" . | nindent 4 }}
  annotations:
    checksum/files: {{ list .Values.flow .Values.streaming .Release.Name | toJson | sha256sum }}
    prometheus.io/scrape: 'true'
    prometheus.io/port: {{ .Values.metricsPort | quote }}
spec:
  restartPolicy: {{ $isContinuous | ternary "Always" "Never" }}
  imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
  serviceAccountName: {{ .Values.serviceAccountName | quote }}
  automountServiceAccountToken: false
  # Their variables could pass for parameters.
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    runAsUser: 1000
    fsGroup: 1000
    seccompProfile: { type: RuntimeDefault }
  containers:
    - name: headrace
      image: {{ .Values.image | quote }}
      args:
        - run
        - {{ .Values.flow.url | default (printf "/etc/headrace/%s" .Values.flow.fileName) | toJson }}
        {{- if $isContinuous }}
        - --continuous
        {{- end }}
        - --config=/etc/voltsp/configuration.yaml
        - --configSecure=/etc/voltsp/configurationSecure.yaml
        - --output=output
        - --log-format=json
        - --metrics-port=0.0.0.0:{{ .Values.metricsPort }}
        {{- include "headrace.pairs" (dict "flag" "--system-property" "pairs" .Values.streaming.javaProperties) | indent 8 }}
        {{- include "headrace.pairs" (dict "flag" "--parameter" "pairs" .Values.parameters) | indent 8 }}
        {{- range .Values.args }}
        - {{ toString . | toJson }}
        {{- end }}
      env:
        {{- with .Values.stateStore.secretName }}
        - name: HEADRACE_STATE_STORE
          valueFrom: { secretKeyRef: { name: {{ quote . }}, key: url } }
        {{- end }}
        {{- range .Values.env }}
        - {{ toJson . }}
        {{- end }}
      envFrom: {{ toJson .Values.envFrom }}
      ports:
        - { name: metrics, containerPort: {{ .Values.metricsPort }} }
        {{- range .Values.ports }}
        - { name: {{ quote .name }}, containerPort: {{ .port }}, protocol: {{ .protocol | default "TCP" }} }
        {{- end }}
      {{- if $isContinuous }}
      startupProbe:
        httpGet: { path: /live, port: metrics }
        periodSeconds: 2
        failureThreshold: 150
      readinessProbe:
        httpGet: { path: /ready, port: metrics }
        periodSeconds: 5
        timeoutSeconds: 5
      livenessProbe:
        httpGet: { path: /live, port: metrics }
        timeoutSeconds: 10
        failureThreshold: 6
      {{- end }}
      resources: {{ toJson .Values.resources }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      volumeMounts:
        - { name: flow, mountPath: /etc/headrace, readOnly: true }
        - { name: configuration, mountPath: /etc/voltsp, readOnly: true }
        - { name: data, mountPath: /data }
        - { name: tmp, mountPath: /tmp }
        {{- range .Values.volumeMounts }}
        - {{ toJson . }}
        {{- end }}
  volumes:
    - name: flow
      configMap: { name: {{ printf "%s-flow" .Release.Name | quote }} }
    - name: configuration
      projected:
        sources:
          - configMap: { name: {{ quote .Release.Name }} }
          - secret: { name: {{ quote .Release.Name }} }
    - name: data
      {{- if .Values.persistence.enabled }}
      persistentVolumeClaim: { claimName: {{ .Values.persistence.existingClaim | default .Release.Name | quote }} }
      {{- else }}
      emptyDir: {}
      {{- end }}
    - name: tmp
      emptyDir: {}
    {{- range .Values.volumes }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
