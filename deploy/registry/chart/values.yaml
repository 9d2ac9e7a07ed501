# Build it with deploy/registry/Dockerfile, and push it where your cluster can pull it.
image: headrace-registry:latest
imagePullSecrets: []

# More than one needs database.secretName.
replicas: 1

admin:
  identity: admin
  # A Secret with the key "password", "token" or both.
  secretName: headrace-registry-admin

tls:
  # A kubernetes.io/tls Secret. Leave it empty only behind a proxy that ends TLS.
  secretName: headrace-registry-tls
  # Accepts the client certificates that the Secret's ca.crt signed.
  clientCertificates: false

database:
  # A Secret whose key "url" is a postgres:// URL. Without one, SQLite keeps the data on a volume.
  secretName: ''
  volumeSize: 10Gi
  storageClassName: ''

# Internal names and their URLs, such as HOME: https://registry.example.org
aliases: {}

maxBodySize: 64 MB
maxBundleSize: 1 GB

service:
  type: ClusterIP
  port: 18080

resources:
  requests: { cpu: 100m, memory: 256Mi }
  limits: { memory: 1536Mi }
