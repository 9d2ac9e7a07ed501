version: 1
tests:
  - name: hello greets the guest
    flow: ../hello.yaml
    environment: { GUEST: Ada }
    expect:
      WriteStandardOutput:
        - content: Hello, world!
        - content: Hello, Ada!

  - name: branches prints large orders and files the others
    flow: ../branches.yaml
    input:
      - json: { total: 100 }
      - json: { total: 99 }
    expect:
      WriteStandardOutput:
        - json: { total: 100 }
      WriteFileLines:
        - json: { total: 99 }

  - name: dead-letters sums in threes and sets aside what is no number
    flow: ../dead-letters.ts
    expect:
      WriteStandardOutput:
        - json: { count: 3, sum: 7 }
        - json: { count: 1, sum: 5 }
      WriteFileLines:
        - content: three

  - name: http posts each element
    flow: ../http.ts
    config: ../http-config.yaml
    environment: { HOST: example.org }
    expect:
      InvokeHTTP:
        - json: { element: one }
          properties: { HTTP Method: POST, HTTP URL: 'http://example.org:9990/process' }
        - json: { element: two }
