# headrace test examples/jms-to-kafka
# It needs neither broker.
version: 1
flow: flow.json
failurePorts: Failure
input:
  - json: { sensor: 7, celsius: 21.5 }
  - json: { sensor: 8, celsius: 19 }
tests:
  - name: publishes each message unchanged and in order
    parameters: { Kafka Topic: readings }
    expect:
      Write the topic:
        - json: { sensor: 7, celsius: 21.5 }
          properties: { Topic Name: readings }
        - json: { sensor: 8, celsius: 19 }

  - name: rolls back what Kafka does not take
    mock:
      Write the topic: { route: failure }
    rollback: failure port "Failure"
