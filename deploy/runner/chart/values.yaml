# Build it with deploy/runner/Dockerfile, and push it where your cluster can pull it.
image: headrace:latest
imagePullSecrets: []

# A Deployment runs the flow continuously. A Job or CronJob runs it until its data is drained.
kind: Deployment
# For a CronJob.
schedule: '0 * * * *'

flow:
  # The flow's text: --set-file flow.definition=orders.json. The name's ending tells its format.
  definition: ''
  fileName: flow.yaml
  # Or a URL, such as that of a version in a registry.
  url: ''

streaming:
  pipeline:
    configuration: {}
    # Kept in a Secret.
    configurationSecure: {}
  javaProperties: {}

# The flow's parameters. Secret ones come as environment variables of the same name, through env or envFrom.
parameters: {}
# Further arguments of `headrace run`, such as --workers=2 or --dead-letter=dead-letters.
args: []
env: []
envFrom: []

replicas: 1
autoscaling:
  enabled: false
  minReplicas: 1
  maxReplicas: 4
  targetCPUUtilizationPercentage: 70

stateStore:
  # A Secret whose key "url" is a postgres:// URL. Replicas of a flow that keeps state need one.
  secretName: ''

# The working directory: state, parked data and dead letters. It outlives `helm uninstall`.
persistence:
  # Turn it off only for a flow that keeps nothing there: without it, parked data goes with the pod.
  enabled: true
  existingClaim: ''
  size: 10Gi
  storageClassName: ''
  # More than one replica needs ReadWriteMany.
  accessMode: ReadWriteOnce

metricsPort: 9464
# The ports that the flow listens on, for a Service: [{ name: http, port: 8080 }]
ports: []

serviceAccountName: ''
volumes: []
volumeMounts: []
resources:
  requests: { cpu: 250m, memory: 256Mi }
  limits: { memory: 1Gi }
