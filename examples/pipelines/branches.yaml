# NiFi's processors as steps. Large orders are printed, and the others go to a file.
#   headrace run examples/pipelines/branches.yaml --system-property out=small-orders -p minimum=100
version: 1
name: Orders by size
parameters:
  minimum: 100
source:
  collection:
    elements:
      - { customer: Harbour Books, total: 222 }
      - { customer: Corner Shop, total: 18.5 }
processors:
  - EvaluateJsonPath:
      Destination: flowfile-attribute
      total: $.total
    routes:
      unmatched: fail
  - RouteOnAttribute:
      large: ${total:ge(#{minimum})}
    routes:
      large: next
      unmatched:
        sink:
          file:
            dirPath: ${out:small-orders}
sink:
  stdout: {}
