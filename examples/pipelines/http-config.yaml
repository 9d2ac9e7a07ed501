elements: [one, two]
sink:
  http:
    httpClient:
      address: '${env:HOST:localhost}:${env:PORT:9990}'
      requestTimeout: 5s
    headers:
      Content-Type: application/json
