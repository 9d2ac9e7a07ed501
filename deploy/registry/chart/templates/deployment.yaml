{{- $database := .Values.database.secretName }}
{{- $tls := .Values.tls.secretName }}
{{- if and (gt (int .Values.replicas) 1) (not $database) }}
{{- fail "Several replicas need PostgreSQL: set database.secretName." }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "registry.name" . }}
  labels: {{- include "registry.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    type: {{ if $database }}RollingUpdate{{ else }}Recreate{{ end }}
  selector:
    matchLabels: {{- include "registry.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "registry.labels" . | nindent 8 }}
      annotations:
        # Aliases are read at start-up, so a change must restart the pods.
        checksum/aliases: {{ toJson .Values.aliases | sha256sum | quote }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: registry
          image: {{ quote .Values.image }}
          args:
            - --aliases=/aliases/registry-aliases.xml
            - {{ printf "--admin=%s" .Values.admin.identity | quote }}
            - {{ printf "--max-body-size=%s" .Values.maxBodySize | quote }}
            - {{ printf "--max-bundle-size=%s" .Values.maxBundleSize | quote }}
            {{- if not $database }}
            - --data=/data
            {{- end }}
            {{- if $tls }}
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            {{- else }}
            - --allow-plain-http
            {{- end }}
            {{- if .Values.tls.clientCertificates }}
            - --tls-ca=/tls/ca.crt
            {{- end }}
          env:
            {{- range list "password" "token" }}
            - name: HEADRACE_REGISTRY_ADMIN_{{ upper . }}
              valueFrom:
                secretKeyRef: { name: {{ quote $.Values.admin.secretName }}, key: {{ . }}, optional: true }
            {{- end }}
            {{- with $database }}
            - name: HEADRACE_REGISTRY_DATABASE
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: url }
            {{- end }}
          ports:
            - { name: api, containerPort: 18080 }
          readinessProbe:
            httpGet: { path: /health, port: api, scheme: {{ if $tls }}HTTPS{{ else }}HTTP{{ end }} }
            timeoutSeconds: 5
          # A restart would not bring a database back, so liveness does not ask for one.
          livenessProbe:
            tcpSocket: { port: api }
            initialDelaySeconds: 30
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: aliases, mountPath: /aliases }
            - { name: uploads, mountPath: /tmp }
            {{- if not $database }}
            - { name: data, mountPath: /data }
            {{- end }}
            {{- if $tls }}
            - { name: tls, mountPath: /tls }
            {{- end }}
      volumes:
        - { name: aliases, configMap: { name: {{ include "registry.name" . }} } }
        - { name: uploads, emptyDir: {} }
        {{- if not $database }}
        - { name: data, persistentVolumeClaim: { claimName: {{ include "registry.name" . }} } }
        {{- end }}
        {{- with $tls }}
        - { name: tls, secret: { secretName: {{ quote . }} } }
        {{- end }}
