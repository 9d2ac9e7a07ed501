# headrace run examples/pipelines/hello.yaml
version: 1
name: Hello
source:
  collection:
    elements: [world, '${env:GUEST:Headrace}']
processors:
  - javascript:
      script: (name) => `Hello, ${name}!`
sink:
  stdout: {}
